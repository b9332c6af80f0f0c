//! Collections against the plain lists that define them.

use super::{Dict, List, Range, Set, Text, Value};
use crate::engine::testing::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;

fn hash(value: &Value) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(value)
}

/// Mostly within one word, or within the bits, or beyond them.
fn naturals() -> impl Strategy<Value = Vec<i64>> {
    prop_oneof![
        vec(0..66_i64, 0..12),
        vec(0..514_i64, 0..12),
        vec(prop_oneof![0..8_i64, -2..2_i64, 510..515_i64], 0..12)
    ]
}

fn set_of<'a>(items: impl IntoIterator<Item = &'a i64>) -> Set {
    items.into_iter().map(|&item| Value::from(item)).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn sets_agree_with_sorted_lists(a in naturals(), b in naturals()) {
        let (x, y) = (set_of(&a), set_of(&b));
        let (a, b): (BTreeSet<i64>, BTreeSet<i64>) = (a.into_iter().collect(), b.into_iter().collect());
        for (found, expected) in [(x.union(&y), &a | &b), (x.difference(&y), &a - &b), (x.intersection(&y), &a & &b)] {
            prop_assert!(Value::List(found.list()) == expected.iter().copied().collect());
            prop_assert!((-2..520).all(|item| found.contains(&item.into()) == expected.contains(&item)));
            prop_assert_eq!(found.len(), expected.len());
            let (found, expected) = (Value::from(found), Value::from(set_of(&expected)));
            prop_assert!(found == expected && hash(&found) == hash(&expected));
        }
    }

    #[test]
    fn dictionaries_agree_with_sorted_maps(changes in vec((0..40_i64, proptest::option::of(0..5_i64)), 0..120)) {
        let (mut dict, mut plain) = (Dict::from_iter([]), BTreeMap::new());
        for (key, value) in changes {
            dict = value.map_or_else(|| dict.without(&key.into()), |value| dict.with(key.into(), value.into()));
            if let Some(value) = value { plain.insert(key, value) } else { plain.remove(&key) };
        }
        prop_assert!(Value::from(dict.pairs()) == plain.iter().map(|(&key, &value)| vec![key, value]).collect());
        let again = Value::from(plain.iter().map(|(&key, &value)| (key.into(), value.into())).collect::<Dict>());
        let dict = Value::from(dict);
        prop_assert!(dict == again && hash(&dict) == hash(&again));
    }

    #[test]
    fn updates_of_long_lists_agree_with_copies(start in 0..5000_i64, changes in vec((0..4, 0..150_u64, 0..150_u64), 1..40)) {
        let range = |first: i64, len: u64| List::lazy(Range { first: first.into(), len });
        let (mut list, mut plain) = (range(0, start as u64), Vec::from_iter(0..start));
        for (kind, a, b) in changes {
            let (more, len) = (Vec::from_iter(b as i64..(a + b) as i64), list.len());
            (list, plain) = match kind {
                0 => (list.joined(&range(b as i64, a)), [plain, more].concat()),
                1 => (range(b as i64, a).joined(&list), [more, plain].concat()),
                2 if a + b <= len => (list.slice(a..len - b), plain[a as usize..(len - b) as usize].to_vec()),
                _ if len > 0 => {
                    plain[(a * b % len) as usize] = -1;
                    (list.with_item(a * b % len, (-1_i64).into()), plain)
                }
                _ => (list, plain),
            };
        }
        let (list, plain) = (Value::from(list), Value::from(plain));
        prop_assert!(list == plain && hash(&list) == hash(&plain));
    }

    #[test]
    fn long_strings_are_indexed_by_character(string in "[a↑é]{0,200}", start in 0..210_usize, len in 0..210_usize) {
        let text = Text::from(string.clone());
        prop_assert_eq!(text.character_count(), string.chars().count());
        prop_assert_eq!(text.characters(start..start + len), string.chars().skip(start).take(len).collect::<String>());
    }
}

#[test]
fn similar_records_and_lists_hash_apart() {
    let records = (0..10_000_i64).map(|n| Value::record([("a", (n / 100).into()), ("b", (n % 100).into())]));
    let lists = (0..300).map(|odd| (0..300).map(|place| i64::from(place == odd)).collect::<Value>());
    assert_eq!(records.chain(lists).map(|value| hash(&value)).collect::<BTreeSet<u64>>().len(), 10_300);
}

#[test]
fn a_value_takes_three_words() {
    assert_eq!((size_of::<Value>(), size_of::<super::Result<Value>>()), (24, 24));
}
