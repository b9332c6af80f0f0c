//! A preference, compiled as it runs into a decision tree.
//!
//! A preference is pure, so its rank is settled by the answers to whatever it asked. Each call adds
//! a path of those questions; later positions that give the same answers need no call. One that
//! reads only its own part is called once for each part.
//!
//! Questions that have always been asked together share a node, so that a preference that reads the
//! whole board costs two look-ups, and not one for each part.

use super::turn::Question;
use crate::engine::Rational;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

#[derive(Default)]
pub(super) enum Node {
    #[default]
    Unknown,
    Rank(Rational),
    Ask(Box<Fork>),
}

pub(super) struct Fork {
    /// All about the turn, or all about places on the board: a place is known to exist only below the count.
    questions: SmallVec<[Question; MOST_IN_A_FORK]>,
    children: FxHashMap<Answers, Node>,
}

/// Sixteen bits for each of a fork's questions.
type Answers = (u64, u64);
const MOST_IN_A_FORK: usize = 8;

/// One tree for each part, or for each move.
#[derive(Default)]
pub(super) struct Decisions {
    roots: Vec<Node>,
    size: usize,
}

const MOST_NODES: usize = 1 << 19;
/// Longer paths are hardly met twice, and dropping them would need a deep stack.
const LONGEST_PATH: usize = 128;

impl Fork {
    /// A fork for as many of the first questions as can share one.
    fn new(questions: &[Question]) -> Fork {
        let alike =
            questions.iter().take_while(|other| other.is_of_a_place() == questions[0].is_of_a_place());
        Fork { questions: alike.take(MOST_IN_A_FORK).copied().collect(), children: FxHashMap::default() }
    }

    /// `None` if one is too large to be recorded.
    #[inline(always)]
    fn answers(&self, answer: &mut impl FnMut(Question) -> u32) -> Option<Answers> {
        let mut all = 0u128;
        for &question in &self.questions {
            all = all << u16::BITS | u128::from(u16::try_from(answer(question)).ok()?);
        }
        Some((all as u64, (all >> u64::BITS) as u64))
    }

    /// Drops the questions that a call did without, and with them all that was learnt below, since
    /// keeping them would tell apart positions that the preference does not. One at least is kept.
    fn keep_only(&mut self, asked: &[Question]) {
        let shared = self.questions.iter().filter(|question| asked.contains(question)).count();
        if shared < self.questions.len() && self.questions.len() > 1 {
            match shared {
                0 => self.questions.truncate(1),
                _ => self.questions.retain(|question| asked.contains(question)),
            }
            self.children = FxHashMap::default();
        }
    }
}

impl Decisions {
    #[inline(always)]
    pub fn root(&self, subject: u32) -> Option<&Node> {
        self.roots.get(subject as usize)
    }

    #[inline(always)]
    pub fn look_up(&self, subject: u32, mut answer: impl FnMut(Question) -> u32) -> Option<&Rational> {
        let mut node = self.root(subject)?;
        loop {
            match node {
                Node::Rank(rank) => return Some(rank),
                Node::Ask(fork) => node = fork.children.get(&fork.answers(&mut answer)?)?,
                Node::Unknown => return None,
            }
        }
    }

    /// Records that a call which asked `questions`, those about the turn first, gave `rank`.
    pub fn learn(
        &mut self,
        subject: u32,
        mut answer: impl FnMut(Question) -> u32,
        mut questions: SmallVec<[Question; 16]>,
        rank: Rational,
    ) {
        if self.size > MOST_NODES {
            *self = Decisions::default();
        }
        self.roots.resize_with(self.roots.len().max(subject as usize + 1), Node::default);
        let mut node = &mut self.roots[subject as usize];
        for _ in 0..LONGEST_PATH {
            if !matches!(node, Node::Ask(_)) {
                self.size += 1;
                if questions.is_empty() {
                    *node = Node::Rank(rank);
                    return;
                }
                *node = Node::Ask(Box::new(Fork::new(&questions)));
            }
            let Node::Ask(fork) = node else { return };
            fork.keep_only(&questions);
            questions.retain(|asked| !fork.questions.contains(asked));
            let Some(answers) = fork.answers(&mut answer).filter(|_| questions.len() < LONGEST_PATH) else {
                return;
            };
            node = fork.children.entry(answers).or_default();
        }
    }
}
