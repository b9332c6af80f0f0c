//! Builtins on rulesets and their positions.

mod ruleset;
mod walk;

use super::library_file;
use crate::engine::{Form, Game, Player, theory};
use crate::eval::{Context, Topic};
use crate::rulesets::{self, Position, Rules};
use crate::value::{FromValue, Result, Value};
use ruleset::{Ruleset, bad_board, read_board};
use walk::Walk;

pub static TOPIC: Topic =
    Topic { title: "Rulesets", builtins: BUILTINS, script: library_file!("rulesets.miai"), ..Topic::EMPTY };

builtins!(
    /// The value of a Domineering board, on which Left plays vertically. Give the numbers of rows and
    /// columns, or a string with `.` for an empty cell, `#` for a filled one and `|` between rows.
    ///
    /// > [domineering(2, 3), domineering("..#|..#|...")]
    /// [{2|-1/2}, {1/2|-2}]
    fn domineering(board_or_rows: &Value, columns: Option<u64>) -> Result<Game> {
        let Some(columns) = columns else {
            let board = <&str>::expect(board_or_rows, "a Domineering board").map_err(|error| {
                error.help("write domineering(\"..#|...\"), or domineering(rows, columns)").in_argument(0)
            })?;
            return value_of_board(Rules::Domineering, board);
        };
        let rows = u64::expect(board_or_rows, "the number of rows").map_err(|error| error.in_argument(0))?;
        let [rows, columns] = [rows, columns].map(|count| usize::try_from(count).unwrap_or(usize::MAX));
        Ok(Position::empty_rectangle(rows, columns).map_err(bad_board)?.value())
    }

    /// The value of an Amazons board: `x` for Left's amazons, `o` for Right's, `.` for an empty cell,
    /// `#` for a burnt one and `|` between rows.
    ///
    /// > amazons("x..o")
    /// +-1
    fn amazons(board: &str) -> Result<Game> {
        value_of_board(Rules::Amazons, board)
    }

    /// The value of a Clobber board: `x` for Left's stones, `o` for Right's, `.` for an empty cell and
    /// `|` between rows.
    ///
    /// > clobber("xxo")
    /// ^
    fn clobber(board: &str) -> Result<Game> {
        value_of_board(Rules::Clobber, board)
    }

    /// The value of a strip of Toads and Frogs: `t` for Left's toads, which go right, `f` for Right's
    /// frogs, which go left, `.` for an empty cell and `#` for a wall. `|` separates strips of one length.
    ///
    /// > toads_and_frogs("t.tff")
    /// ^
    fn toads_and_frogs(board: &str) -> Result<Game> {
        value_of_board(Rules::ToadsAndFrogs, board)
    }

    /// The connected Domineering regions of 1 to `cells` cells, smallest first. Of those that are
    /// reflections of each other, one is listed.
    ///
    /// > domineering_regions(3)
    /// [".", "..", ".|.", "...", "..|.#", ".|.|."]
    fn domineering_regions(cells: u64) -> Value {
        rulesets::domineering_regions(cells).iter().map(Position::to_string).collect()
    }

    /// The value of a position. A ruleset is `domineering`, `amazons`, `clobber` or `toads_and_frogs`;
    /// or a function from a position and a player to a list of positions; or a record with such a
    /// function as `moves` and, as `regions`, one that splits a position into independent ones.
    /// Values are cached, and play that can go round in a cycle is an error.
    ///
    /// > let take_one_or_two(heap, player) = [heap - k for k in 1..2 if k <= heap]
    /// > position_value(take_one_or_two, 1001)
    /// *2
    fn position_value(context: Context, ruleset: Ruleset, position: &Value) -> Result<Game> {
        Walk::new(context, ruleset).value(position)
    }

    /// A position's whole game tree, as a form. Moves that lead to the same tree count once.
    ///
    /// > position_form(domineering, "....")
    /// form {|{|0},0}
    fn position_form(context: Context, ruleset: Ruleset, position: &Value) -> Result<Form> {
        Walk::new(context, ruleset).form(position)
    }

    /// The positions that a player can move to.
    ///
    /// > moves(toads_and_frogs, "t.tf.", Left)
    /// [".ttf.", "t..ft"]
    fn moves(context: Context, ruleset: Ruleset, position: &Value, player: Player) -> Result<Vec<Value>> {
        ruleset.moves(context, position, player)
    }

    /// The moves that no other beats, and that are at least as good as an option of the canonical
    /// form. They are all that the player needs in any sum.
    ///
    /// > sensible_moves(domineering, "...|...", Left)
    /// [".#.|.#."]
    fn sensible_moves(context: Context, ruleset: Ruleset, position: &Value, player: Player) -> Result<Value> {
        let mut walk = Walk::new(context, ruleset);
        let game = walk.value(position)?;
        let options = ruleset.moves(context, position, player)?;
        let values = options.iter().map(|option| walk.value(option)).collect::<Result<Vec<Game>>>()?;
        Ok(theory::sensible(game, player, &values).into_iter().map(|place| options[place].clone()).collect())
    }

    /// The independent positions whose sum this one is. The built-in rulesets leave out what can
    /// never be played in.
    ///
    /// > regions(clobber, "xo.xx|....o|xx...")
    /// ["xo", "xx|.o"]
    fn regions(context: Context, ruleset: Ruleset, position: &Value) -> Result<Vec<Value>> {
        ruleset.regions(context, position)
    }
);

fn value_of_board(rules: Rules, board: &str) -> Result<Game> {
    Ok(read_board(rules, board).map_err(|error| error.in_argument(0))?.value())
}
