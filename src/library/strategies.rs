//! The strategies that have a guarantee. All are written in the language.

use super::library_file;
use crate::engine::{Dyadic, Game};
use crate::eval::Topic;
use crate::play;
use crate::value::{List, Result, Value, field_of};

pub static TOPIC: Topic = Topic {
    title: "Strategies",
    builtins: BUILTINS,
    script: library_file!("strategies.miai"),
    ..Topic::EMPTY
};

builtins!(
    /// The `temperature` of the `compound` of a turn's parts, for its mover. A preference that reads the rest of
    /// the board only through this is called once for each part and temperature, and not once for each board.
    ///
    /// > compound_temperature((parts = [(game = +-k) for k in 1..3], mover = Left))
    /// 1
    fn compound_temperature(turn: &Value) -> Result<Dyadic> {
        if let Value::Turn(turn) = turn {
            return Ok(turn.compound_temperature());
        }
        let game = |part: &Value| match part {
            Value::Part(turn, seat) => Ok(turn.form(*seat).value()),
            _ => field_of::<Game>(part, "game"),
        };
        let games =
            field_of::<&List>(turn, "parts")?.items().iter().map(game).collect::<Result<Vec<Game>>>()?;
        Ok(play::compound_temperature(&games, field_of(turn, "mover")?))
    }
);
