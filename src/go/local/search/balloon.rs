//! Choosing the temperature at which to search, for a question about the balloon.
//!
//! The balloon reaches a score if both scaffolds do at the highest temperature, up to that of the question, at which
//! they agree about it. If they never agree, the rest score decides.

use super::ask::{Answer, Question};
use super::sketches::TOLERANCE;
use super::{Explored, Few, Id};
use crate::engine::Player;

/// Of the temperatures that would tell, the nearest to this one is searched. Most positions have theirs about here.
const LIKED: f64 = 1.0;
/// A position is given up after so many of its questions were left open.
const MOST_UNDECIDED: usize = 3;

impl Explored<'_> {
    pub(super) fn ask_balloon(&mut self, id: Id, side: Player, question: &Question) {
        let (detail, mut undecided) = (self.detail(id), Few::new());
        while self.known(id, side, question).is_none()
            && undecided.len() < MOST_UNDECIDED
            && let Some((mover, t)) = self.telling(detail, question, &undecided)
        {
            if self.ask_moves(id, mover, &Question { t, ..*question }).is_none() {
                undecided.push((mover, t));
            }
        }
    }

    /// A scaffold and a temperature at which the question is open, and where an answer would tell most.
    fn telling(&self, detail: usize, question: &Question, barred: &[(Player, f64)]) -> Option<(Player, f64)> {
        let movers = [question.asker, question.asker.opponent()];
        let scaffolds = movers.map(|mover| {
            Player::BOTH.map(|pessimist| self.scaffold(detail, pessimist, mover, question.convention))
        });
        let liked = question.t.min(LIKED);
        let mut levels = Few::from_slice(&[question.t, liked, -1.0]);
        for &scaffold in scaffolds.as_flattened() {
            self.walls.crossings(scaffold, question.score, |t| levels.extend((t < question.t).then_some(t)));
        }
        levels.sort_unstable_by(|a, b| b.total_cmp(a));
        levels.dedup_by(|a, b| *b - *a < TOLERANCE);
        let between = levels.windows(2).flat_map(|pair| [(pair[0] + pair[1]) / 2.0, pair[1]]);
        // For each pair of answers, about her scaffold and about his, the best temperature that has them.
        let mut best: [Option<(Player, f64)>; 5] = [None; 5];
        for t in [question.t].into_iter().chain(between) {
            let answers: [Answer; 2] =
                scaffolds.map(|own| question.answer(|pessimist| self.walls.at(own[pessimist as usize], t)));
            let is_nearer =
                |kind: usize| best[kind].is_none_or(|own| (t - liked).abs() < (own.1 - liked).abs());
            // Her scaffold falls as it gets hotter, and his rises.
            let (kind, mover, is_better) = match answers {
                [Some(hers), Some(his)] if hers == his => break,
                [Some(_), Some(_)] => continue,
                [Some(true), None] => (0, 1, best[0].is_none()),
                [None, Some(true)] => (1, 0, true),
                [None, None] => (2, 0, is_nearer(2)),
                [Some(false), None] => (3, 1, true),
                [None, Some(false)] => (4, 0, best[4].is_none()),
            };
            if is_better && !barred.contains(&(movers[mover], t)) {
                best[kind] = Some((movers[mover], t));
            }
        }
        let nearest = |kinds: &[Option<(Player, f64)>]| {
            kinds.iter().flatten().copied().min_by(|a, b| (a.1 - liked).abs().total_cmp(&(b.1 - liked).abs()))
        };
        nearest(&best[..3]).or_else(|| nearest(&best[3..]))
    }
}
