//! Builtins on heap games.

use super::library_file;
use super::rulesets::heaps::{HeapGame, HeapRules};
use crate::engine::impartial::heaps::Code;
use crate::eval::{Context, Topic};
use crate::runtime::limits;
use crate::value::{Error, Function, Result, Value};

pub static TOPIC: Topic =
    Topic { title: "Heap games", builtins: BUILTINS, script: library_file!("heaps.miai"), ..Topic::EMPTY };

builtins!(
    /// The nim values of heaps 0 to `last`. The rules are an octal or wider code, or come from `heap_rules`.
    ///
    /// > nim_sequence("0.77", 12)
    /// [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4]
    fn nim_sequence(context: Context, rules: HeapGame, last: u64) -> Result<Vec<u32>> {
        limits::LIST_LENGTH.check(last + 1);
        match rules {
            HeapGame::Code(code) => Ok(code.nim_sequence(last)),
            HeapGame::Function(rules) => rules.nim_sequence(context, last),
        }
    }

    /// The least period of a code's nim values, and the first heap from which it holds. Heaps 0 to `last`
    /// must prove that it holds for ever; if they do not, it is an error.
    ///
    /// > periodicity("0.77", 1000)
    /// (preperiod = 71, period = 12)
    fn periodicity(code: Code, last: u64) -> Result<Value> {
        let period = code.period(last).ok_or_else(|| match code.can_prove_periods() {
            true => Error::new(format!("heaps 0 to {last} prove no period"))
                .help("more heaps may prove one; `has_period` asks without an error"),
            false => {
                Error::new("no period can be proved for this code").help(NEEDS_PLAIN_CODE).in_argument(0)
            }
        })?;
        Ok(Value::record([("preperiod", period.preperiod.into()), ("period", period.length.into())]))
    }

    /// Whether heaps 0 to `last` prove that a code's nim values have a period. False means only that they
    /// do not: more heaps may.
    ///
    /// > [has_period("0.07", 100), has_period("0.07", 200)]
    /// [false, true]
    fn has_period(code: Code, last: u64) -> bool {
        code.period(last).is_some()
    }

    /// The ruleset of a heap game. `moves` is a function from a heap's size to a list with, for each move,
    /// the list of smaller heaps that it leaves.
    ///
    /// > let halving = heap_rules(n -> [[k] for k in 0..n-1 if 2 * k >= n])
    /// > nim_sequence(halving, 8)
    /// [0, 0, 1, 0, 2, 1, 3, 0, 4]
    fn heap_rules(moves: &Function) -> Result<Value> {
        if !moves.accepts(1) {
            let error = Error::new(format!("`{}` must take one argument, a heap's size", moves.signature()));
            return Err(error.in_argument(0));
        }
        Ok(Value::object(HeapRules(moves.clone())))
    }
);

pub(super) const NEEDS_PLAIN_CODE: &str =
    "the proof needs a code with no repeating digits, no `*` or `+`, and none of the marks `!`, `?` and `=`";
