//! Games from their options.

use super::code::{Code, Codes, Edge};
use super::machine::Frame;
use crate::engine::{Form, Game, Options};
use crate::value::{PlayGraph, Result, Target, Value, arithmetic, expect_form, expect_game, ko, loopy};
use smallvec::SmallVec;

/// One player's options.
type Side = SmallVec<[Value; 8]>;

impl Frame<'_> {
    #[inline(never)]
    pub(super) fn braces(&mut self, [left, right]: [Codes; 2], as_written: bool) -> Result<Value> {
        let (mut lefts, mut rights) = (Options::new(), Options::new());
        if !as_written && self.peek_games(left, &mut lefts) && self.peek_games(right, &mut rights) {
            return Ok(Game::from_options(&lefts, &rights).into());
        }
        let mut sides = [Side::new(), Side::new()];
        for (side, codes) in sides.iter_mut().zip([left, right]) {
            codes.iter().try_for_each(|code| self.add_options(code, side))?;
        }
        from_options(&sides, as_written)
    }

    /// Gathers options with no copying, and says whether each was a name or a constant for a short game.
    #[inline(always)]
    fn peek_games(&self, codes: Codes, games: &mut Options) -> bool {
        codes
            .iter()
            .all(|code| self.peek(code).and_then(Value::as_game).map(|game| games.push(game)).is_some())
    }

    #[inline(never)]
    pub(super) fn switch(&mut self, options: Codes, as_written: bool) -> Result<Value> {
        let mut left = Side::new();
        options.iter().try_for_each(|code| self.add_options(code, &mut left))?;
        let right = left.iter().map(arithmetic::negate).collect::<Result<Side>>()?;
        from_options(&[left, right], as_written)
    }

    #[inline(never)]
    pub(super) fn graph(&mut self, nodes: &'static [[Vec<Edge>; 2]], as_written: bool) -> Result<Value> {
        let mut targets = |edges: &'static [Edge]| {
            let mut targets = Vec::new();
            for edge in edges {
                match edge {
                    Edge::Node(node) => targets.push(Target::Node(*node)),
                    Edge::Code(code) => {
                        let mut options = Side::new();
                        self.add_options(code, &mut options)?;
                        targets.extend(options.into_iter().map(Target::Value));
                    }
                }
            }
            Result::Ok(targets)
        };
        let nodes = nodes.iter().map(|[left, right]| Ok([targets(left)?, targets(right)?]));
        from_graph(&PlayGraph { nodes: nodes.collect::<Result<_>>()? }, as_written)
    }

    /// A list or a set stands for its items.
    #[inline]
    fn add_options(&mut self, code: &'static Code, side: &mut Side) -> Result<()> {
        let start = side.len();
        match self.evaluate(code)? {
            Value::List(list) => side.extend(list.items().iter().map(Value::copy)),
            Value::Set(set) => side.extend(set.list().iter()),
            option => side.push(option),
        }
        let mut others =
            side[start..].iter().filter(|option| !matches!(option, Value::Game(_) | Value::Object(_)));
        others.try_for_each(|option| expect_game(option).map(drop)).map_err(|error| error.at(code.span))
    }
}

fn from_options(sides: &[Side; 2], as_written: bool) -> Result<Value> {
    let [left, right] = sides;
    if sides.iter().flatten().any(|option| matches!(option, Value::Object(_))) {
        let node = [left, right].map(|side| side.iter().cloned().map(Target::Value).collect());
        return from_graph(&PlayGraph { nodes: vec![node] }, as_written);
    }
    if as_written {
        let forms = |side: &Side| side.iter().map(expect_form).collect::<Result<Vec<Form>>>();
        return Ok(Form::new(forms(left)?, forms(right)?).into());
    }
    let (mut lefts, mut rights) = (Options::new(), Options::new());
    left.iter().filter_map(Value::as_game).for_each(|option| lefts.push(option));
    right.iter().filter_map(Value::as_game).for_each(|option| rights.push(option));
    Ok(Game::from_options(&lefts, &rights).into())
}

fn from_graph(graph: &PlayGraph, as_written: bool) -> Result<Value> {
    if as_written { ko::from_graph(graph) } else { loopy::from_graph(graph) }
}
