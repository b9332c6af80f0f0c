//! What a preference sees, and the record of what it looked at.

use super::state::{Age, History};
use crate::engine::{Dyadic, Form, Player};
use parking_lot::Mutex;
use smallvec::SmallVec;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// How a part was reached: as the one being ranked, or by its place on the board.
#[derive(Clone, Copy)]
pub enum Seat {
    Own,
    At(u32),
}

/// A fact about a position that a rank may depend on, besides which part is being ranked.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Question {
    OwnAge,
    OwnIndex,
    Count,
    Ambient,
    Form(u32),
    Temperature(u32),
    Age(u32),
}

/// Which questions have been asked, a bit for each.
#[derive(Default)]
struct Asked(AtomicU8);

const OF_THE_TURN: [Question; 4] = [Question::OwnAge, Question::Ambient, Question::OwnIndex, Question::Count];
const OF_A_PART: [fn(u32) -> Question; 3] = [Question::Temperature, Question::Form, Question::Age];

struct Standing {
    form: Form,
    age: Age,
    asked: Asked,
}

/// One position, as one call of a preference sees it.
///
/// The solver keeps only as much history as the rule has needed so far. A method that gives `None`
/// has been asked for more: the preference must then fail, and the solver will start again.
pub struct Turn {
    mover: Player,
    parts: SmallVec<[Standing; 12]>,
    own: u32,
    ambient: Option<Dyadic>,
    kept: History,
    wanted: Mutex<History>,
    asked: Asked,
}

impl Asked {
    #[inline]
    fn mark(&self, bit: u8) {
        if !self.has(bit) {
            self.0.fetch_or(1 << bit, Relaxed);
        }
    }

    #[inline]
    fn has(&self, bit: u8) -> bool {
        self.0.load(Relaxed) >> bit & 1 == 1
    }
}

impl Turn {
    pub(super) fn new(
        mover: Player,
        parts: impl Iterator<Item = (Form, Age)>,
        own: usize,
        ambient: Option<Dyadic>,
        kept: History,
    ) -> Turn {
        let parts = parts.map(|(form, age)| Standing { form, age, asked: Asked::default() }).collect();
        Turn {
            mover,
            parts,
            own: own as u32,
            ambient,
            kept,
            wanted: Mutex::new(kept),
            asked: Asked::default(),
        }
    }

    #[inline]
    fn ask(&self, question: Question) {
        match question {
            Question::OwnAge => self.asked.mark(0),
            Question::Ambient => self.asked.mark(1),
            Question::OwnIndex => self.asked.mark(2),
            Question::Count => self.asked.mark(3),
            Question::Temperature(index) => self.parts[index as usize].asked.mark(0),
            Question::Form(index) => self.parts[index as usize].asked.mark(1),
            Question::Age(index) => self.parts[index as usize].asked.mark(2),
        }
    }

    /// All that has been asked. The count comes before any question about a place on the board.
    pub(super) fn questions(&self) -> impl Iterator<Item = Question> {
        let of_parts = (0..).zip(&self.parts).flat_map(|(index, part)| {
            (0..)
                .zip(OF_A_PART)
                .filter(|(bit, _)| part.asked.has(*bit))
                .map(move |(_, question)| question(index))
        });
        (0..)
            .zip(OF_THE_TURN)
            .filter(|(bit, _)| self.asked.has(*bit))
            .map(|(_, question)| question)
            .chain(of_parts)
    }

    /// The history that the preference needed, if that is more than was kept.
    pub(super) fn wanted(&self) -> Option<History> {
        Some(*self.wanted.lock()).filter(|wanted| *wanted != self.kept)
    }

    #[inline]
    fn standing(&self, seat: Seat, question: fn(u32) -> Question) -> &Standing {
        let Seat::At(index) = seat else { return &self.parts[self.own as usize] };
        self.ask(question(index));
        &self.parts[index as usize]
    }

    pub fn mover(&self) -> Player {
        self.mover
    }

    /// The parts that are not yet numbers, in board order.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        self.ask(Question::Count);
        (0..self.parts.len() as u32).map(Seat::At)
    }

    pub fn index(&self, seat: Seat) -> u32 {
        let Seat::At(index) = seat else {
            self.ask(Question::OwnIndex);
            return self.own;
        };
        index
    }

    pub fn form(&self, seat: Seat) -> Form {
        self.standing(seat, Question::Form).form
    }

    pub fn temperature(&self, seat: Seat) -> Dyadic {
        self.standing(seat, Question::Temperature).form.value().temperature()
    }

    /// The lowest that the top temperature has been before any move so far, this one included.
    pub fn ambient(&self) -> Option<Dyadic> {
        self.ask(Question::Ambient);
        self.wanted.lock().ambient = true;
        self.ambient
    }

    fn kept_age(&self, seat: Seat) -> Age {
        if let Seat::Own = seat {
            self.ask(Question::OwnAge);
        }
        self.standing(seat, Question::Age).age
    }

    /// Moves since the part was last played in, or 0 if it never was.
    pub fn age(&self, seat: Seat) -> Option<u32> {
        let age = self.kept_age(seat);
        let known = age.exact().or((age == Age::UNPLAYED && self.kept.knows_unplayed()).then_some(0));
        if known.is_none() {
            self.wanted.lock().horizon = History::FOR_EVER;
        }
        known
    }

    /// Applies `test` to the part's age, where it gives one answer for all ages above `bound`.
    pub fn test_age(&self, seat: Seat, bound: u32, test: impl Fn(u32) -> bool) -> Option<bool> {
        let (age, kept) = (self.kept_age(seat), self.kept);
        if let Some(age) = age.exact() {
            return Some(test(age));
        }
        if age == Age::UNPLAYED && kept.knows_unplayed() {
            return Some(test(0));
        }
        let (mut wanted, if_old) = (self.wanted.lock(), test(kept.horizon + 1));
        if bound > kept.horizon {
            wanted.horizon = wanted.horizon.max(bound.min(History::FOR_EVER));
        } else if age == Age::UNPLAYED && test(0) != if_old {
            wanted.played = true;
        } else {
            return Some(if_old);
        }
        None
    }
}
