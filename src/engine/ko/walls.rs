//! The walls of every node of a graph, under one convention.

use super::curves::{Curves, Handle};
use super::sweeps::{MOST_SWEEPS, Sweeper, step_both};
use super::thermograph::Estimate;
use super::{Bracket, Convention, Graph, Move, Node};
use crate::engine::{Player, Rational};
use smallvec::SmallVec;

/// The walls when endless play counts as a loss for one player. They only ever improve for that player.
struct Walls<'a> {
    graph: &'a Graph,
    convention: Convention,
    curves: Curves,
    walls: Vec<[Handle; 2]>,
    balloons: Vec<Handle>,
    /// For each ko capture, what its node is worth while that capture is banned.
    under_ban: Vec<Handle>,
}

impl Walls<'_> {
    /// What a move is worth, after its tax.
    #[inline]
    fn worth(&mut self, mover: Player, made: &Move) -> Handle {
        let reached = match made.ko() {
            Some(ko) if self.convention != Convention::Komaster(mover.opponent()) => self.under_ban[ko ^ 1],
            _ => self.walls[made.to as usize][mover.opponent() as usize],
        };
        self.curves.taxed(reached, mover).plus(made.banked)
    }

    fn best_of<'m>(&mut self, mover: Player, moves: impl Iterator<Item = &'m Move>, start: Handle) -> Handle {
        moves.fold(start, |best, made| {
            let worth = self.worth(mover, made);
            self.curves.best(best, worth, mover)
        })
    }

    fn evaluate(&mut self, node: Node) -> bool {
        let graph = self.graph;
        let captures = |mover| graph.moves(node, mover).iter().filter(|made| made.ko().is_some());
        let ordinary = Player::BOTH.map(|mover| {
            let moves = graph.moves(node, mover).iter().filter(|made| made.ko().is_none());
            self.best_of(mover, moves, Handle::win(mover.opponent()))
        });
        let scaffolds =
            Player::BOTH.map(|mover| self.best_of(mover, captures(mover), ordinary[mover as usize]));
        let mut bans = SmallVec::<[(usize, Handle); 4]>::new();
        for mover in Player::BOTH {
            for ko in captures(mover).filter_map(Move::ko) {
                // The banned player answers here in some other way, or leaves, and the opponent moves again.
                let others = captures(mover).filter(|made| made.ko() != Some(ko));
                let answer = self.best_of(mover, others, ordinary[mover as usize]);
                bans.push((ko, self.curves.best(answer, scaffolds[mover.opponent() as usize], mover)));
            }
        }
        let balloon = self.curves.balloon(scaffolds, graph.rest(node));
        let walls = Player::BOTH.map(|player| self.curves.best(scaffolds[player as usize], balloon, player));
        self.balloons[node as usize] = balloon;
        let mut changed = std::mem::replace(&mut self.walls[node as usize], walls) != walls;
        for (ko, worth) in bans {
            changed |= std::mem::replace(&mut self.under_ban[ko], worth) != worth;
        }
        changed
    }
}

struct Run<'a> {
    walls: Walls<'a>,
    sweeper: Sweeper,
}

impl<'a> Run<'a> {
    /// The lower estimate and the upper: Left's pessimistic one, and Right's.
    fn both(graph: &'a Graph, convention: Convention) -> [Run<'a>; 2] {
        Player::BOTH.map(|pessimist| {
            let (start, nodes) = (Handle::win(pessimist.opponent()), graph.nodes().len());
            let walls = Walls {
                graph,
                convention,
                curves: Curves::default(),
                walls: vec![[start; 2]; nodes],
                balloons: vec![start; nodes],
                under_ban: vec![start; graph.ko_captures()],
            };
            Run { walls, sweeper: Sweeper::new(graph) }
        })
    }

    /// Says whether another sweep could change anything.
    fn sweep(&mut self) -> bool {
        let (graph, mut is_unsettled) = (self.walls.graph, false);
        for (component, nodes) in graph.components() {
            let mut evaluate = |node| self.walls.evaluate(node);
            let mut changed = self.sweeper.sweep(graph, nodes, &mut evaluate);
            // The recursion along a chain of kos ends, however long the chain is.
            while changed && component.is_simple && !component.is_acyclic {
                changed = self.sweeper.sweep(graph, nodes.iter().rev().chain(nodes), &mut evaluate);
            }
            is_unsettled |= changed && !component.is_simple;
        }
        is_unsettled
    }

    fn estimate(&mut self) -> Estimate {
        let walls = &mut self.walls;
        let graph = walls.graph;
        let moves = Player::BOTH.map(|mover| {
            let worths: Vec<Handle> =
                graph.moves(0, mover).iter().map(|made| walls.worth(mover, made)).collect();
            worths.into_iter().map(|worth| walls.curves.curve(worth.plus(graph.banked))).collect()
        });
        Estimate { walls: self.root_walls(), moves }
    }

    fn root_walls(&self) -> [Option<super::Curve>; 2] {
        self.walls.walls[0].map(|wall| self.walls.curves.curve(wall.plus(self.walls.graph.banked)))
    }
}

/// The root's walls, from below and from above.
pub fn bracket(graph: &Graph, convention: Convention) -> Bracket {
    let mut runs = Run::both(graph, convention);
    for _ in 0..MOST_SWEEPS {
        let is_unsettled = step_both(graph, &mut runs, Run::sweep);
        let [lower, upper] = runs.each_ref().map(Run::root_walls);
        if !is_unsettled || (lower == upper && lower.iter().all(Option::is_some)) {
            break;
        }
    }
    Bracket::new(runs.each_mut().map(Run::estimate))
}

/// What each node counts for if play ends there: its balloon at temperature 0, with no threats.
///
/// The first list is Left's pessimistic estimate and the second Right's. `None` is that player's endless loss.
pub fn resting_scores(graph: &Graph) -> [Vec<Option<Rational>>; 2] {
    let mut runs = Run::both(graph, Convention::NoThreats);
    for _ in 0..MOST_SWEEPS {
        if !step_both(graph, &mut runs, Run::sweep) {
            break;
        }
    }
    runs.map(|Run { walls, .. }| {
        walls.balloons.iter().map(|&balloon| Some(walls.curves.curve(balloon)?.at(&Rational::ZERO))).collect()
    })
}
