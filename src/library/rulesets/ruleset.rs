//! Rulesets as the language sees them, whether they are written in Rust or in a script.

use crate::engine::Player;
use crate::eval::Context;
use crate::rulesets::{BoardError, Position, Rules};
use crate::value::{Error, FromValue, Function, List, Record, Result, Value};

#[derive(Clone, Copy)]
pub enum Ruleset<'a> {
    /// Its positions are strings.
    Native(Rules),
    Scripted {
        moves: &'a Function,
        regions: Option<&'a Function>,
    },
}

impl<'a> FromValue<'a> for Ruleset<'a> {
    const EXPECTED: &'static str = "a ruleset";

    fn convert(value: &'a Value) -> Option<Ruleset<'a>> {
        Some(match value {
            Value::Function(function) if let Some(builtin) = function.as_builtin() => match builtin.name {
                "domineering" => Ruleset::Native(Rules::Domineering),
                "amazons" => Ruleset::Native(Rules::Amazons),
                "clobber" => Ruleset::Native(Rules::Clobber),
                "toads_and_frogs" => Ruleset::Native(Rules::ToadsAndFrogs),
                _ => return None,
            },
            Value::Function(moves) => Ruleset::Scripted { moves, regions: None },
            _ => {
                let record = <&Record>::convert(value)?;
                let function = |name: &str| record.get(name).and_then(<&Function>::convert);
                let (moves, regions) = (function("moves")?, function("regions"));
                // A misspelt `regions` must not be passed over in silence.
                let known = 1 + usize::from(regions.is_some());
                (record.names().len() == known).then_some(Ruleset::Scripted { moves, regions })?
            }
        })
    }

    fn mismatch(value: &'a Value, what: &str) -> Error {
        Error::new(format!("{what} must be {}, and is {}", Self::EXPECTED, value.describe())).help(
            "a ruleset is domineering, amazons, clobber or toads_and_frogs, a function \
             (position, player) -> positions, or a record of just two functions, `moves` and `regions`",
        )
    }
}

impl Ruleset<'_> {
    pub fn moves(self, context: Context, position: &Value, player: Player) -> Result<Vec<Value>> {
        match self {
            Ruleset::Native(rules) => Ok(as_values(read_position(rules, position)?.options(player))),
            Ruleset::Scripted { moves, .. } => {
                listed(moves.call(context, [position.clone(), player.into()]), "moves", position)
            }
        }
    }

    pub fn regions(self, context: Context, position: &Value) -> Result<Vec<Value>> {
        match self {
            Ruleset::Native(rules) => Ok(as_values(read_position(rules, position)?.parts())),
            Ruleset::Scripted { regions: None, .. } => Ok(vec![position.clone()]),
            Ruleset::Scripted { regions: Some(regions), .. } => {
                listed(regions.call(context, [position.clone()]), "regions", position)
            }
        }
    }
}

fn as_values(positions: Vec<Position>) -> Vec<Value> {
    positions.iter().map(|position| position.to_string().into()).collect()
}

/// The positions that one of a scripted ruleset's functions gave for `position`.
fn listed(result: Result<Value>, what: &str, position: &Value) -> Result<Vec<Value>> {
    let asked = || format!("the {what} of the position {}", position.abridged(200));
    let value = result.map_err(|error| error.help(format!("the ruleset was asked for {}", asked())))?;
    let list = <&List>::convert(&value).ok_or_else(|| <&List>::mismatch(&value, &asked()).in_argument(0))?;
    Ok(list.items().into_owned())
}

/// Reads the argument that follows a ruleset.
pub fn read_position(rules: Rules, position: &Value) -> Result<Position> {
    let board = <&str>::expect(position, "a position of a built-in ruleset");
    board.and_then(|board| read_board(rules, board)).map_err(|error| error.in_argument(1))
}

pub fn read_board(rules: Rules, board: &str) -> Result<Position> {
    Position::parse(rules, board).map_err(bad_board)
}

pub fn bad_board(error: BoardError) -> Error {
    Error::new(error.to_string()).help(error.advice())
}
