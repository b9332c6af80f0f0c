//! The parts that a solver has met, under small ids, with their moves.

use super::compound::compound_temperature;
use crate::engine::{Dyadic, Form, Game, Player};
use crate::runtime::cache::Cache;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Move {
    /// What the mover banks, from the mover's side.
    pub gain: Dyadic,
    /// The part that it leaves, or 0 if it leaves a number.
    pub to: u32,
}

pub(super) struct Part {
    pub form: Form,
    /// The id of its temperature.
    pub temperature: u32,
    /// Whether each player has one move, and it leaves a number.
    pub is_switch: bool,
    /// For each player; empty until they are asked for.
    moves: [Moves; 2],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Moves {
    start: u32,
    end: u32,
    pub of_best_mean: u32,
}

impl Moves {
    /// The ids of the moves, in the order in which the options print.
    #[inline]
    pub fn ids(self) -> Range<u32> {
        self.start..self.end
    }
}

/// Parts and temperatures are numbered from 1, and moves from 0.
#[derive(Default)]
pub(super) struct Parts {
    parts: Vec<Part>,
    ids: FxHashMap<Form, u32>,
    moves: Vec<Move>,
    options: Vec<Form>,
    temperatures: indexmap::IndexSet<Dyadic, rustc_hash::FxBuildHasher>,
    compounds: Compounds,
}

/// The id of the compound's temperature, by the mover and the sorted ids of the parts.
struct Compounds(Cache<(Player, SmallVec<[u32; 8]>), u32>);

impl Default for Compounds {
    fn default() -> Compounds {
        Compounds(Cache::new(32 << 20))
    }
}

fn is_switch(form: Form) -> bool {
    match form {
        Form::Canonical(game) => game.is_switch() || matches!(game.as_compact(), Some((_, 0, 1))),
        Form::Written(_) => Player::BOTH
            .iter()
            .all(|&mover| matches!(form.options(mover)[..], [only] if only.value().is_number())),
    }
}

impl Parts {
    pub fn len(&self) -> usize {
        self.parts.len()
    }

    /// `form` must not be a number.
    #[inline]
    pub fn id_of(&mut self, form: Form) -> u32 {
        self.ids.get(&form).copied().unwrap_or_else(|| self.add(form))
    }

    #[cold]
    fn add(&mut self, form: Form) -> u32 {
        let temperature = self.temperatures.insert_full(form.value().temperature()).0 as u32 + 1;
        self.parts.push(Part { form, temperature, is_switch: is_switch(form), moves: Default::default() });
        self.ids.insert(form, self.parts.len() as u32);
        self.parts.len() as u32
    }

    #[inline]
    pub fn part(&self, id: u32) -> &Part {
        &self.parts[id as usize - 1]
    }

    pub fn temperature(&self, id: u32) -> Dyadic {
        self.temperatures[id as usize - 1]
    }

    /// The lower of the parts' top temperature and the ambient so far, which is 0 at the opening.
    pub fn ambient(&self, parts: impl Iterator<Item = u32>, so_far: u32) -> u32 {
        let top = parts.map(|id| self.part(id).temperature).max_by_key(|&id| self.temperature(id));
        [top.unwrap_or(0), so_far]
            .into_iter()
            .filter(|&id| id > 0)
            .min_by_key(|&id| self.temperature(id))
            .unwrap_or(0)
    }

    /// The id of the temperature of the parts' compound thermograph.
    #[inline(never)]
    pub fn compound_temperature(&mut self, parts: impl Iterator<Item = u32>, mover: Player) -> u32 {
        let mut key = (mover, parts.collect::<SmallVec<[u32; 8]>>());
        key.1.sort_unstable();
        self.compounds.0.get(&key).unwrap_or_else(|| {
            let games: SmallVec<[Game; 8]> = key.1.iter().map(|&id| self.part(id).form.value()).collect();
            let id = self.temperatures.insert_full(compound_temperature(&games, mover)).0 as u32 + 1;
            self.compounds.0.insert(key, id);
            id
        })
    }

    #[inline]
    pub fn move_by_id(&self, id: u32) -> Move {
        self.moves[id as usize]
    }

    /// What a move leaves in the part's place.
    pub fn option(&self, move_id: u32) -> Form {
        self.options[move_id as usize]
    }

    /// Never none: a game in which a player cannot move is an integer.
    #[inline]
    pub fn moves(&mut self, id: u32, mover: Player) -> Moves {
        let moves = self.part(id).moves[mover as usize];
        if moves.end > 0 { moves } else { self.list_moves(id, mover) }
    }

    #[cold]
    fn list_moves(&mut self, id: u32, mover: Player) -> Moves {
        let form = self.part(id).form;
        let (options, best) = (form.options(mover), form.option_of_best_mean(mover));
        let start = self.moves.len() as u32;
        let of_best_mean =
            start + options.iter().position(|&option| Some(option) == best).unwrap_or(0) as u32;
        for option in options {
            let made = match option.value().as_number() {
                Some(number) => Move { gain: mover.view(number), to: 0 },
                None => Move { gain: Dyadic::ZERO, to: self.id_of(option) },
            };
            self.moves.push(made);
            self.options.push(option);
        }
        let moves = Moves { start, end: self.moves.len() as u32, of_best_mean };
        self.parts[id as usize - 1].moves[mover as usize] = moves;
        moves
    }
}
