//! Heap games as rulesets: codes such as "0.77", and what `heap_rules` gives.

use super::Playable;
use crate::engine::impartial::heaps::{Code, CodeError, OutOfReach};
use crate::engine::print::{ASCII, Symbols};
use crate::engine::theory::mex;
use crate::engine::{Game, Player};
use crate::eval::Context;
use crate::library::heaps::NEEDS_PLAIN_CODE;
use crate::runtime::heap::{Trace, Tracer};
use crate::runtime::progress::Progress;
use crate::runtime::{halt, limits};
use crate::value::{Error, FromValue, Function, Object, Recipe, Result, Value};
use rustc_hash::FxBuildHasher;
use std::fmt;
use std::hash::BuildHasher;

/// What each distinct move leaves of a heap, as a rising list.
type Moves = Vec<Vec<u64>>;

pub fn as_ruleset(value: &Value) -> Option<Result<Box<dyn Playable>>> {
    match value {
        Value::Text(_) => Some(Code::expect(value, "this").map(|code| Box::new(code) as _)),
        _ => Some(Ok(Box::new(value.as_object::<HeapRules>()?.clone()))),
    }
}

pub enum HeapGame {
    Code(Code),
    Function(HeapRules),
}

impl HeapGame {
    pub fn moves_of(&self, context: Context, heap: u64) -> Result<Moves> {
        match self {
            HeapGame::Code(code) => Ok(Code::moves(code, heap)),
            HeapGame::Function(rules) => rules.moves_of(context, heap),
        }
    }
}

impl FromValue<'_> for HeapGame {
    const EXPECTED: &'static str = "a heap game";

    fn convert(value: &Value) -> Option<HeapGame> {
        Code::convert(value)
            .map(HeapGame::Code)
            .or_else(|| value.as_object().cloned().map(HeapGame::Function))
    }

    fn mismatch(value: &Value, what: &str) -> Error {
        let Value::Function(_) = value else { return Code::mismatch(value, what) };
        Error::new(format!("{what} must be {}, and is {}", Self::EXPECTED, value.describe())).help(
            "`heap_rules(n -> ...)` makes one from a function that lists what each move leaves of a heap",
        )
    }
}

impl FromValue<'_> for Code {
    const EXPECTED: &'static str = "a heap game's code";

    fn convert(value: &Value) -> Option<Code> {
        Code::parse(<&str>::convert(value)?).ok()
    }

    fn mismatch(value: &Value, what: &str) -> Error {
        if let Some(Err(CodeError { problem, place })) = <&str>::convert(value).map(Code::parse) {
            let text = value.abridged(60);
            return Error::new(format!("{text} is not {}: at character {place}, {problem}", Self::EXPECTED))
                .help("codes look like \"0.77\", \"4!.0\", \"0.3[03]\" and \"0.{1,3+}\"; built-in rulesets have no quotes");
        }
        let error = Error::new(format!("{what} must be {}, and is {}", Self::EXPECTED, value.describe()));
        if let Value::Number(_) = value { error.help("a code goes in quotes, as in \"0.77\"") } else { error }
    }
}

impl Playable for Code {
    fn moves(&self, _: Context, position: &Value, _: Player) -> Result<Vec<Value>> {
        moves_in(&nonempty_heaps(position)?, |heap| Ok(Code::moves(self, heap)))
    }

    fn regions(&self, _: Context, position: &Value) -> Result<Vec<Value>> {
        Ok(nonempty_heaps(position)?.into_iter().map(Value::from).collect())
    }

    fn value(&self, _: Context, position: &Value) -> Result<Value> {
        Ok(Game::ups_and_star(0, nim_sum(self, position)?.into()).into())
    }

    fn wins(&self, _: Context, position: &Value, _: Player) -> Result<bool> {
        Ok(nim_sum(self, position)? != 0)
    }
}

fn nim_sum(code: &Code, position: &Value) -> Result<u32> {
    let out_of_reach = |heap: u64, OutOfReach { searched }| {
        let error = match searched {
            Some(last) => {
                Error::new(format!("a heap of {heap} needs a period, and heaps 0 to {last} prove none"))
            }
            None => {
                Error::new(format!("a heap of {heap} needs a period, and none can be proved for this code"))
                    .help(NEEDS_PLAIN_CODE)
            }
        };
        error.help(limits::HEAP.advice()).circumstantial(true).in_argument(1)
    };
    // The largest heap comes first, so that the sequence is computed once.
    let mut heaps = heaps_of(position)?.into_iter().rev();
    heaps.try_fold(0, |sum, heap| Ok(sum ^ code.nim_value(heap).map_err(|cause| out_of_reach(heap, cause))?))
}

/// A heap game whose moves a function gives.
#[derive(Clone)]
pub struct HeapRules(pub Function);

impl HeapRules {
    fn moves_of(&self, context: Context, heap: u64) -> Result<Moves> {
        let asked = || format!("the moves of the heap {heap}");
        let given = self.0.call(context.without_steps(), [heap.into()]);
        let given = given.map_err(|error| error.help(format!("the ruleset was asked for {}", asked())))?;
        let mut moves = Moves::convert(&given).ok_or_else(|| {
            Moves::mismatch(&given, &asked())
                .help("each move is a list of the heaps that it leaves: [[n - 1], [1, n - 2], []]")
                .in_argument(0)
        })?;
        if let Some(large) = moves.iter().flatten().find(|&&left| left >= heap) {
            let error =
                Error::new(format!("a move must leave smaller heaps, and one from {heap} leaves {large}"));
            return Err(error.in_argument(0));
        }
        moves.iter_mut().for_each(|left| left.sort_unstable());
        moves.sort_unstable();
        moves.dedup();
        Ok(moves)
    }

    pub fn nim_sequence(&self, context: Context, last: u64) -> Result<Vec<u32>> {
        let (mut values, progress) = (Vec::<u32>::new(), Progress::begin(last + 1));
        for heap in 0..=last {
            halt::checkpoint();
            let value =
                |left: &Vec<u64>| left.iter().fold(0, |sum, &heap| sum ^ u64::from(values[heap as usize]));
            values.push(mex(&self.moves_of(context, heap)?.iter().map(value).collect::<Vec<_>>()) as u32);
            progress.advance(1);
        }
        Ok(values)
    }

    fn function(&self) -> Value {
        self.0.clone().into()
    }
}

impl Playable for HeapRules {
    fn moves(&self, context: Context, position: &Value, _: Player) -> Result<Vec<Value>> {
        moves_in(&heaps_of(position)?, |heap| self.moves_of(context, heap))
    }

    fn regions(&self, _: Context, position: &Value) -> Result<Vec<Value>> {
        Ok(heaps_of(position)?.into_iter().map(Value::from).collect())
    }

    fn identities(&self) -> Option<(u64, Option<u64>)> {
        /// No function has this identity.
        const SPLITS_INTO_HEAPS: u64 = u64::MAX;
        Some((self.0.identity(), Some(SPLITS_INTO_HEAPS)))
    }
}

impl Trace for HeapRules {
    fn trace(&self, tracer: &mut Tracer) {
        self.0.trace(tracer);
    }
}

impl Object for HeapRules {
    fn kind(&self) -> &'static str {
        "a ruleset"
    }

    fn write(&self, out: &mut dyn fmt::Write, _: &Symbols) -> fmt::Result {
        write!(out, "heap_rules({})", self.function().show(&ASCII))
    }

    fn is_same(&self, other: &Value) -> bool {
        other.as_object::<HeapRules>().is_some_and(|other| self.function() == other.function())
    }

    fn fingerprint(&self) -> u64 {
        FxBuildHasher.hash_one(&self.0)
    }

    /// It holds a function, so it can be part of a step's key but is never restored.
    fn recipe(&self) -> Option<Recipe> {
        Some(("heap_rules", vec![self.function()]))
    }
}

/// The heaps of a position, in rising order.
fn heaps_of(position: &Value) -> Result<Vec<u64>> {
    let what = "a heap game's position";
    let heaps = match position.to_list() {
        Some(_) => Vec::<u64>::expect(position, what),
        None => u64::expect(position, what).map(|heap| vec![heap]),
    };
    let mut heaps =
        heaps.map_err(|error| error.help("a position is a heap or a list of heaps").in_argument(1))?;
    heaps.sort_unstable();
    Ok(heaps)
}

/// Under a code, an empty heap has no move and is never left.
fn nonempty_heaps(position: &Value) -> Result<Vec<u64>> {
    Ok(heaps_of(position)?.into_iter().filter(|&heap| heap > 0).collect())
}

/// The positions one move away from these heaps, which are in rising order.
fn moves_in(heaps: &[u64], moves_of: impl Fn(u64) -> Result<Moves>) -> Result<Vec<Value>> {
    let (mut positions, mut heaps_in_all) = (Vec::new(), 0);
    for place in (0..heaps.len()).filter(|&place| place == 0 || heaps[place - 1] != heaps[place]) {
        for left in moves_of(heaps[place])? {
            halt::checkpoint();
            let mut position = [&heaps[..place], &left, &heaps[place + 1..]].concat();
            position.sort_unstable();
            heaps_in_all += position.len() as u64;
            limits::LIST_LENGTH.check(heaps_in_all);
            positions.push(position.into());
        }
    }
    Ok(positions)
}
