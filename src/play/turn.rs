//! What a preference sees, and the record of what it looked at.

use super::compound::compound_temperature;
use super::state::{Age, History};
use crate::engine::{Dyadic, Form, Player};
use crate::runtime::heap::traced;
use parking_lot::Mutex;
use smallvec::SmallVec;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// How a part was reached.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Seat {
    /// As the one being ranked.
    Own,
    /// By its place on the board.
    At(u32),
    /// By its place among the parts that are not being ranked.
    Other(u32),
}

impl Seat {
    /// Its place on the board, where `own` is that of the part being ranked.
    #[inline(always)]
    pub(super) fn place(self, own: usize) -> usize {
        match self {
            Seat::Own => own,
            Seat::At(index) => index as usize,
            Seat::Other(index) => index as usize + usize::from(index as usize >= own),
        }
    }
}

/// A fact about a position that a rank may depend on, besides which part is being ranked.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Question {
    OwnAge,
    OwnIndex,
    Count,
    Ambient,
    CompoundTemperature,
    Form(Seat),
    Temperature(Seat),
    Age(Seat),
}

impl Question {
    pub fn is_of_a_place(self) -> bool {
        matches!(self, Question::Form(_) | Question::Temperature(_) | Question::Age(_))
    }
}

/// Which questions have been asked, a bit for each.
#[derive(Default)]
struct Asked(AtomicU8);

const OF_THE_TURN: [Question; 5] =
    [Question::OwnAge, Question::Ambient, Question::OwnIndex, Question::Count, Question::CompoundTemperature];

/// The questions about a seat, in the order of their bits. The number is a place on the board, or among the others.
const OF_A_SEAT: [fn(u32) -> Question; 6] = [
    |index| Question::Temperature(Seat::At(index)),
    |index| Question::Form(Seat::At(index)),
    |index| Question::Age(Seat::At(index)),
    |index| Question::Temperature(Seat::Other(index)),
    |index| Question::Form(Seat::Other(index)),
    |index| Question::Age(Seat::Other(index)),
];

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

traced!(Standing { form } and not { age, asked });
traced!(Turn { parts, ambient } and not { mover, own, kept, wanted, asked });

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

    fn bits(&self) -> impl Iterator<Item = usize> {
        let mut rest = self.0.load(Relaxed);
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then_some(rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(lowest)
        })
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
        let of_seat = |seat: Seat, bit: u8| match seat {
            Seat::Own => {}
            Seat::At(index) => self.parts[index as usize].asked.mark(bit),
            Seat::Other(index) => self.parts[index as usize].asked.mark(bit + 3),
        };
        match question {
            Question::OwnAge => self.asked.mark(0),
            Question::Ambient => self.asked.mark(1),
            Question::OwnIndex => self.asked.mark(2),
            Question::Count => self.asked.mark(3),
            Question::CompoundTemperature => self.asked.mark(4),
            Question::Temperature(seat) => of_seat(seat, 0),
            Question::Form(seat) => of_seat(seat, 1),
            Question::Age(seat) => of_seat(seat, 2),
        }
    }

    /// All that has been asked. The count comes before any question about a place on the board.
    pub(super) fn questions(&self) -> SmallVec<[Question; 16]> {
        let mut questions: SmallVec<_> = self.asked.bits().map(|bit| OF_THE_TURN[bit]).collect();
        for (index, part) in (0..).zip(&self.parts) {
            questions.extend(part.asked.bits().map(|bit| OF_A_SEAT[bit](index)));
        }
        questions
    }

    /// The history that the preference needed, if that is more than was kept.
    pub(super) fn wanted(&self) -> Option<History> {
        Some(*self.wanted.lock()).filter(|wanted| *wanted != self.kept)
    }

    #[inline]
    fn standing(&self, seat: Seat, question: impl Fn(Seat) -> Question) -> &Standing {
        self.ask(question(seat));
        &self.parts[seat.place(self.own as usize)]
    }

    pub fn mover(&self) -> Player {
        self.mover
    }

    /// The parts that are not yet numbers, in board order.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        self.ask(Question::Count);
        (0..self.parts.len() as u32).map(Seat::At)
    }

    /// [`Turn::seats`] without the part being ranked. A rank that reads the board through these does not
    /// depend on where that part stands, and so is reused more often.
    pub fn other_seats(&self) -> impl Iterator<Item = Seat> + use<> {
        self.ask(Question::Count);
        (0..self.parts.len() as u32 - 1).map(Seat::Other)
    }

    pub fn index(&self, seat: Seat) -> u32 {
        if !matches!(seat, Seat::At(_)) {
            self.ask(Question::OwnIndex);
        }
        seat.place(self.own as usize) as u32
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

    /// The temperature of the board's compound thermograph. A rank that reads the board only through
    /// this is reused on every board where it is the same.
    pub fn compound_temperature(&self) -> Dyadic {
        self.ask(Question::CompoundTemperature);
        compound_temperature(&self.parts.iter().map(|part| part.form.value()).collect::<Vec<_>>(), self.mover)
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
