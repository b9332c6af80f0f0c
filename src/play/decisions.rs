//! A preference, compiled as it runs into a decision tree.
//!
//! A preference is pure, so its rank is settled by the answers to whatever it asked. Each call adds
//! a path of those questions; later positions that give the same answers need no call. One that
//! reads only its own part is called once for each part.

use super::turn::Question;
use crate::engine::Rational;

#[derive(Clone, Default)]
enum Node {
    #[default]
    Unknown,
    Rank(Rational),
    /// The children, in order of their answers.
    Ask(Question, Vec<(u32, Node)>),
}

/// One tree for each part, or for each move.
#[derive(Default)]
pub(super) struct Decisions {
    roots: Vec<Node>,
    size: usize,
}

const MOST_NODES: usize = 1 << 19;
/// Longer paths are hardly met twice, and dropping them would need a deep stack.
const LONGEST_PATH: usize = 128;

impl Decisions {
    #[inline]
    pub fn look_up(&self, subject: u32, answer: impl Fn(Question) -> u32) -> Option<&Rational> {
        let mut node = self.roots.get(subject as usize)?;
        loop {
            match node {
                Node::Rank(rank) => return Some(rank),
                Node::Ask(question, children) => node = &children[place(children, answer(*question)).ok()?].1,
                Node::Unknown => return None,
            }
        }
    }

    /// Records that a call which asked `questions` gave `rank`.
    pub fn learn(
        &mut self,
        subject: u32,
        answer: impl Fn(Question) -> u32,
        mut questions: Vec<Question>,
        rank: Rational,
    ) {
        if self.size > MOST_NODES {
            *self = Decisions::default();
        }
        self.roots.resize(self.roots.len().max(subject as usize + 1), Node::Unknown);
        let (mut node, mut depth) = (&mut self.roots[subject as usize], 0);
        while let Node::Ask(question, children) = node {
            questions.retain(|asked| asked != question);
            (node, depth) = (child(children, answer(*question)), depth + 1);
        }
        self.size += 1;
        if depth + questions.len() <= LONGEST_PATH {
            self.size += questions.len();
            let ask = |below: Node, question: Question| Node::Ask(question, vec![(answer(question), below)]);
            *node = questions.into_iter().rev().fold(Node::Rank(rank), ask);
        }
    }
}

#[inline]
fn place(children: &[(u32, Node)], answer: u32) -> Result<usize, usize> {
    children.binary_search_by_key(&answer, |child| child.0)
}

fn child(children: &mut Vec<(u32, Node)>, answer: u32) -> &mut Node {
    let place = place(children, answer).unwrap_or_else(|gap| {
        children.insert(gap, (answer, Node::Unknown));
        gap
    });
    &mut children[place].1
}
