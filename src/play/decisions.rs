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
    /// The children, by answer.
    Ask(Question, Vec<Node>),
}

/// One tree for each part, or for each move.
#[derive(Default)]
pub(super) struct Decisions {
    roots: Vec<Node>,
    size: usize,
}

const MOST_NODES: usize = 1 << 21;
/// Longer paths are hardly met twice, and dropping them would need a deep stack.
const LONGEST_PATH: usize = 128;

impl Decisions {
    #[inline]
    pub fn look_up(&self, subject: u32, answer: impl Fn(Question) -> u32) -> Option<&Rational> {
        let mut node = self.roots.get(subject as usize)?;
        loop {
            match node {
                Node::Rank(rank) => return Some(rank),
                Node::Ask(question, children) => node = children.get(answer(*question) as usize)?,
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
        let (mut node, mut depth) = (child(&mut self.roots, subject, &mut self.size), 0);
        while let Node::Ask(question, children) = node {
            questions.retain(|asked| asked != question);
            (node, depth) = (child(children, answer(*question), &mut self.size), depth + 1);
        }
        if depth + questions.len() > LONGEST_PATH {
            return;
        }
        *node = questions.into_iter().rev().fold(Node::Rank(rank), |below, question| {
            let mut children: Vec<Node> = Vec::new();
            *child(&mut children, answer(question), &mut self.size) = below;
            Node::Ask(question, children)
        });
    }
}

fn child<'a>(children: &'a mut Vec<Node>, answer: u32, size: &mut usize) -> &'a mut Node {
    let missing = (answer as usize + 1).saturating_sub(children.len());
    children.resize(children.len() + missing, Node::Unknown);
    *size += missing;
    &mut children[answer as usize]
}
