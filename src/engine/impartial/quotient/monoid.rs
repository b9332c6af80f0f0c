//! Finite commutative monoids with a set of losing elements, given by what each generator does.

use crate::runtime::halt;
use rustc_hash::FxHashMap;
use std::cmp::Ordering;

pub type Element = u32;

/// How many of each generator a position holds.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Counts(pub Vec<u32>);

impl Counts {
    pub fn order(&self, other: &Counts) -> Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }
}

/// A position as an earlier entry of the same list, plus one generator that is as late as any in it.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    pub parent: u32,
    pub generator: u32,
}

/// Elements are numbered in the order of their first positions.
#[derive(Clone)]
pub struct Monoid {
    /// For each generator, its product with each element.
    pub actions: Vec<Vec<Element>>,
    /// Each element's first position. That of the identity, 0, is empty.
    pub origins: Vec<Origin>,
    pub is_losing: Vec<bool>,
}

impl Monoid {
    pub fn trivial() -> Monoid {
        Monoid { actions: Vec::new(), origins: vec![Origin::default()], is_losing: vec![false] }
    }

    /// What `generators` reach from state 0, among states below `states`; and the state of each element.
    /// No element is losing yet.
    pub fn generated(
        generators: usize,
        states: usize,
        act: impl Fn(usize, usize) -> usize,
    ) -> (Monoid, Vec<usize>) {
        const UNMET: Element = Element::MAX;
        let mut elements = vec![UNMET; states];
        elements[0] = 0;
        let (mut met, mut origins) = (vec![0], vec![Origin::default()]);
        for generator in 0..generators {
            halt::checkpoint();
            let mut parent = 0;
            while let Some(&state) = met.get(parent) {
                let next = act(generator, state);
                if elements[next] == UNMET {
                    elements[next] = met.len() as Element;
                    met.push(next);
                    origins.push(Origin { parent: parent as u32, generator: generator as u32 });
                }
                parent += 1;
            }
        }
        let action = |generator| met.iter().map(|&state| elements[act(generator, state)]).collect();
        let actions = (0..generators).map(action).collect();
        (Monoid { actions, origins, is_losing: vec![false; met.len()] }, met)
    }

    pub fn order(&self) -> usize {
        self.origins.len()
    }

    pub fn elements(&self) -> std::ops::Range<Element> {
        0..self.order() as Element
    }

    pub fn times(&self, element: Element, generators: impl IntoIterator<Item = usize>) -> Element {
        generators.into_iter().fold(element, |element, generator| self.actions[generator][element as usize])
    }

    pub fn element_of(&self, position: &Counts) -> Element {
        let copies = |(generator, &count): (usize, &u32)| std::iter::repeat_n(generator, count as usize);
        self.times(0, position.0.iter().enumerate().flat_map(copies))
    }

    pub fn first_position(&self, mut element: Element, generators: usize) -> Counts {
        let mut counts = vec![0; generators];
        while element != 0 {
            let Origin { parent, generator } = self.origins[element as usize];
            counts[generator as usize] += 1;
            element = parent;
        }
        Counts(counts)
    }

    /// Merges the elements that no product tells apart.
    pub fn reduced(&self) -> Monoid {
        let mut classes: Vec<u32> = self.is_losing.iter().map(|&is_losing| u32::from(is_losing)).collect();
        let mut count = 2;
        // Generators commute, so splitting classes by one does not undo what an earlier one has settled.
        for action in &self.actions {
            while split_classes(&mut classes, &mut count, action) {
                halt::checkpoint();
            }
        }
        let mut members = vec![0; count];
        classes.iter().enumerate().for_each(|(element, &class)| members[class as usize] = element);
        let act = |generator: usize, class: usize| {
            classes[self.actions[generator][members[class]] as usize] as usize
        };
        let (mut reduced, met) = Monoid::generated(self.actions.len(), count, act);
        reduced.is_losing = met.iter().map(|&class| self.is_losing[members[class]]).collect();
        reduced
    }
}

/// Parts the elements of a class that `action` takes to different classes, and tells whether there were any.
/// The first element of each class stays in it, so the identity stays in class 0.
fn split_classes(classes: &mut Vec<u32>, count: &mut usize, action: &[Element]) -> bool {
    let mut first_targets = vec![None; *count];
    let mut new_classes = FxHashMap::default();
    let new_class = |(&class, &product): (&u32, &Element)| {
        let target = classes[product as usize];
        if *first_targets[class as usize].get_or_insert(target) == target {
            return class;
        }
        let next = (*count + new_classes.len()) as u32;
        *new_classes.entry((class, target)).or_insert(next)
    };
    *classes = classes.iter().zip(action).map(new_class).collect();
    *count += new_classes.len();
    !new_classes.is_empty()
}

/// The products of all pairs of elements.
pub struct Table {
    order: usize,
    products: Vec<Element>,
}

impl Table {
    pub fn of(monoid: &Monoid) -> Table {
        let order = monoid.order();
        let mut products = Vec::from_iter(monoid.elements());
        for origin in &monoid.origins[1..] {
            halt::checkpoint();
            let (start, action) = (products.len(), &monoid.actions[origin.generator as usize]);
            products.extend_from_within(origin.parent as usize * order..(origin.parent as usize + 1) * order);
            products[start..].iter_mut().for_each(|product| *product = action[*product as usize]);
        }
        Table { order, products }
    }

    pub fn row(&self, element: Element) -> &[Element] {
        &self.products[element as usize * self.order..][..self.order]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Element]> {
        self.products.chunks(self.order)
    }
}
