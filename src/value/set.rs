//! Sets. Those of small naturals are bits, and the smallest take no allocation.

use super::dict::{Keyed, Map, put};
use super::{Likeness, List, Value};
use crate::runtime::cache::mix;
use crate::runtime::{descend, halt, limits};
use std::sync::Arc;

const WORDS: usize = 8;
/// A set of naturals below this is a bit set. A 19×19 board fits.
const BIT_COUNT: usize = 64 * WORDS;

type Bits = [u64; WORDS];

/// Each set has one representation: the first that can hold it.
#[derive(Clone)]
pub enum Set {
    Word(u64),
    Words(Arc<Bits>),
    Table(Arc<Keyed<()>>),
}

#[inline]
fn bit_of(item: &Value) -> Option<usize> {
    usize::try_from(item.as_word()?.to_i64()?).ok().filter(|&bit| bit < BIT_COUNT)
}

fn places(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

impl Set {
    fn of_bits(bits: Bits) -> Set {
        if bits[1..] == [0; WORDS - 1] { Set::Word(bits[0]) } else { Set::Words(Arc::new(bits)) }
    }

    fn of_map(map: Map<()>) -> Set {
        match map.len() <= BIT_COUNT && map.keys().all(|item| bit_of(item).is_some()) {
            true => map.keys().cloned().collect(),
            false => Set::Table(Arc::new(Keyed::new(map))),
        }
    }

    fn words(&self) -> Option<&[u64]> {
        match self {
            Set::Word(word) => Some(std::slice::from_ref(word)),
            Set::Words(words) => Some(&words[..]),
            Set::Table(_) => None,
        }
    }

    fn bits(&self) -> Option<Bits> {
        self.words().map(|words| std::array::from_fn(|index| words.get(index).copied().unwrap_or(0)))
    }

    fn map(&self) -> Map<()> {
        match self {
            Set::Table(table) => table.map.clone(),
            _ => self.in_any_order().map(|item| (item, ())).collect(),
        }
    }

    fn in_any_order(&self) -> impl Iterator<Item = Value> {
        let table = if let Set::Table(table) = self { Some(table.map.keys().cloned()) } else { None };
        let others = table.into_iter().flatten().inspect(|_| halt::checkpoint());
        places(self.words().unwrap_or_default()).map(Value::from).chain(others)
    }

    /// The items, in an order that depends on the values alone, with numbers rising.
    pub fn list(&self) -> Arc<List> {
        match self {
            Set::Table(table) => table.keys().clone(),
            _ => {
                let mut items = Vec::with_capacity(self.len());
                places(self.words().unwrap_or_default()).for_each(|place| items.push(place.into()));
                Arc::new(List::held(items))
            }
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Set::Word(word) => word.count_ones() as usize,
            Set::Words(words) => words.iter().map(|word| word.count_ones() as usize).sum(),
            Set::Table(table) => table.len(),
        }
    }

    /// The least item, if it is a bit set that has one.
    #[inline]
    pub fn lowest_bit(&self) -> Option<usize> {
        let (index, word) = self.words()?.iter().enumerate().find(|(_, word)| **word != 0)?;
        Some(64 * index + word.trailing_zeros() as usize)
    }

    #[inline]
    pub fn contains(&self, item: &Value) -> bool {
        let has = |words: &[u64]| {
            bit_of(item)
                .is_some_and(|bit| words.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1))
        };
        match self {
            Set::Word(word) => has(&[*word]),
            Set::Words(words) => has(&words[..]),
            Set::Table(table) => table.get(item).is_some(),
        }
    }

    #[inline(never)]
    fn of_one(item: &Value) -> Set {
        [item.clone()].into_iter().collect()
    }

    #[inline(always)]
    pub fn single(item: &Value) -> Set {
        match bit_of(item) {
            Some(bit @ ..64) => Set::Word(1 << bit),
            _ => Set::of_one(item),
        }
    }

    #[inline(always)]
    fn combine(
        &self,
        other: &Set,
        on_words: impl Fn(u64, u64) -> u64,
        in_general: fn(&Set, &Set) -> Set,
    ) -> Set {
        if let (Set::Word(a), Set::Word(b)) = (self, other) {
            return Set::Word(on_words(*a, *b));
        }
        self.combine_larger(other, on_words, in_general)
    }

    #[inline(never)]
    fn combine_larger(
        &self,
        other: &Set,
        on_words: impl Fn(u64, u64) -> u64,
        in_general: fn(&Set, &Set) -> Set,
    ) -> Set {
        match self.bits().zip(other.bits()) {
            Some((a, b)) => Set::of_bits(std::array::from_fn(|index| on_words(a[index], b[index]))),
            None => in_general(self, other),
        }
    }

    /// Here and below, where both have an item, the result has the first set's.
    #[inline(always)]
    pub fn union(&self, other: &Set) -> Set {
        self.combine(
            other,
            |a, b| a | b,
            |first, second| {
                let is_first_larger = first.len() >= second.len();
                let (mut map, smaller) =
                    if is_first_larger { (first.map(), second) } else { (second.map(), first) };
                for item in smaller.in_any_order() {
                    if !is_first_larger {
                        map.remove(&item);
                    }
                    put(&mut map, item, ());
                }
                Set::Table(Arc::new(Keyed::new(map)))
            },
        )
    }

    #[inline(always)]
    pub fn difference(&self, other: &Set) -> Set {
        self.combine(
            other,
            |a, b| a & !b,
            |first, second| {
                if first.len() <= second.len() {
                    return first.in_any_order().filter(|item| !second.contains(item)).collect();
                }
                let mut map = first.map();
                for item in second.in_any_order() {
                    map.remove(&item);
                }
                Set::of_map(map)
            },
        )
    }

    #[inline(always)]
    pub fn intersection(&self, other: &Set) -> Set {
        self.combine(
            other,
            |a, b| a & b,
            |first, second| match first {
                Set::Table(table) if first.len() > second.len() => second
                    .in_any_order()
                    .filter_map(|item| Some(table.map.get_key_value(&item)?.0.clone()))
                    .collect(),
                _ => first.in_any_order().filter(|item| second.contains(item)).collect(),
            },
        )
    }

    #[inline]
    pub(super) fn is_like(&self, other: &Set, likeness: Likeness) -> bool {
        let (Set::Table(a), Set::Table(b)) = (self, other) else { return self.words() == other.words() };
        let is_in_b = |item: &Value| {
            b.map
                .get_key_value(item)
                .is_some_and(|found| likeness != Likeness::Exact || item.is_like(found.0, likeness))
        };
        Arc::ptr_eq(a, b) || (a.len() == b.len() && descend(|| a.map.keys().all(is_in_b)))
    }

    #[inline]
    pub(super) fn fingerprint(&self) -> u64 {
        match self {
            Set::Word(word) => mix(*word),
            Set::Words(words) => words.iter().fold(0, |hash, word| mix(hash ^ word)),
            Set::Table(table) => table.fingerprint(),
        }
    }
}

impl FromIterator<Value> for Set {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Set {
        let (mut items, mut bits) = (items.into_iter(), [0; WORDS]);
        while let Some(item) = items.next() {
            let Some(bit) = bit_of(&item) else {
                let mut map = Set::of_bits(bits).map();
                for item in [item].into_iter().chain(items) {
                    put(&mut map, item, ());
                    limits::LIST_LENGTH.check(map.len() as u64);
                }
                return Set::Table(Arc::new(Keyed::new(map)));
            };
            bits[bit / 64] |= 1 << (bit % 64);
        }
        Set::of_bits(bits)
    }
}
