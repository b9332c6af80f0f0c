//! The large numbers that are in use, each at a place that fits in a word.

use super::BigDyadic;
use crate::runtime::heap::{Collected, Stamp, Table, traced};
use parking_lot::{Mutex, RwLock};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

pub struct Placed {
    pub number: BigDyadic,
    place: usize,
    stamp: Stamp,
}

static NUMBERS: Table<Placed> = Table::new();
static PLACES: boxcar::Vec<RwLock<Option<&Placed>>> = boxcar::Vec::new();
static VACANT: Mutex<Vec<usize>> = Mutex::new(Vec::new());

pub fn at(place: usize) -> &'static Placed {
    PLACES[place].read().expect("a number that is in use is not freed")
}

pub fn of(number: BigDyadic) -> usize {
    let build = |_| {
        let place = VACANT.lock().pop().unwrap_or_else(|| PLACES.push(RwLock::new(None)));
        Placed { number: number.clone(), place, stamp: Stamp::now() }
    };
    let placed = NUMBERS.intern(FxBuildHasher.hash_one(&number), |placed| placed.number == number, build);
    if PLACES[placed.place].read().is_none() {
        *PLACES[placed.place].write() = Some(placed);
    }
    placed.place
}

impl Drop for Placed {
    fn drop(&mut self) {
        *PLACES[self.place].write() = None;
        VACANT.lock().push(self.place);
    }
}

traced!(nothing in Placed);

impl Collected for Placed {
    fn stamp(&self) -> &Stamp {
        &self.stamp
    }

    fn bytes(&self) -> usize {
        const PLACE_BYTES: usize = 32;
        size_of::<Placed>() + PLACE_BYTES + self.number.numerator.bits().div_ceil(8) as usize
    }
}
