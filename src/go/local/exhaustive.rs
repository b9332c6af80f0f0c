//! The graph of all play in a position.

use super::moves::{MOST_POINTS, Patch, State};
use super::search::Explored;
use crate::engine::ko::{KoGame, KoGraph, Node};
use crate::engine::{Dyadic, Player};
use crate::go::Position;
use crate::play::ko::Ruling;
use crate::runtime::heap::traced;
use crate::runtime::{halt, parallel};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::ops::ControlFlow;

/// Each open point makes a graph two or three times as large, so past this many there is no use in starting.
const MOST_OPEN_POINTS: usize = 14;
pub const MOST_POSITIONS: usize = 1_000_000;
/// Positions are expanded in chunks of this many, and so many chunks at a time.
const CHUNK: usize = 512;
const CHUNKS_AT_ONCE: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TooLarge {
    OpenPoints(usize),
    Points(usize),
    /// A capture leaves too many open points.
    Capture,
    Positions,
}

impl std::fmt::Display for TooLarge {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            TooLarge::OpenPoints(count) => {
                write!(f, "{count} open points, and the limit is {MOST_OPEN_POINTS}")
            }
            TooLarge::Points(count) => write!(f, "{count} points in play, and the limit is {MOST_POINTS}"),
            TooLarge::Capture => write!(f, "a capture that leaves more than {MOST_OPEN_POINTS} open points"),
            TooLarge::Positions => write!(f, "more than {MOST_POSITIONS} positions"),
        }
    }
}

/// A position with its graph.
pub struct Local {
    pub position: Position,
    pub game: KoGame,
    /// The point of each of the root's moves, Black's and White's.
    pub points: [Vec<usize>; 2],
}

/// Nodes are numbered as a breadth-first walk meets them, however many threads share the work.
fn graph(patch: &Patch, most_positions: usize) -> Result<KoGraph, TooLarge> {
    let (mut met, mut graph) =
        (IndexSet::<State, FxBuildHasher>::from_iter([patch.root]), KoGraph::default());
    while graph.nodes().len() < met.len() {
        let batch: Vec<State> =
            met[graph.nodes().len()..].iter().take(CHUNK * CHUNKS_AT_ONCE).copied().collect();
        let chunks: Vec<&[State]> = batch.chunks(CHUNK).collect();
        let expand = |index: u64| {
            halt::checkpoint();
            let (mut nodes, mut moves) = (Vec::new(), Vec::new());
            for state in chunks[index as usize] {
                let counts = Player::BOTH.map(|player| {
                    let before = moves.len();
                    moves.extend(patch.steps(state, player));
                    moves.len() - before
                });
                nodes.push((patch.rules.rest_score(&state.board), counts));
            }
            ControlFlow::Continue((nodes, moves))
        };
        let mut refusal = None;
        parallel::in_order(chunks.len() as u64, expand, |(nodes, moves)| {
            if moves.iter().any(|step| step.to.board.empty().len() > MOST_OPEN_POINTS) {
                refusal = Some(TooLarge::Capture);
            }
            let mut moves =
                moves.into_iter().map(|step| (met.insert_full(step.to).0 as Node, step.banked.into()));
            for (rest, counts) in nodes {
                let sides = counts.map(|count| moves.by_ref().take(count).collect::<SmallVec<[_; 16]>>());
                graph.push(rest.into(), sides);
            }
            refusal = refusal.or((met.len() > most_positions).then_some(TooLarge::Positions));
            refusal.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
        });
        refusal.map_or(Ok(()), Err)?;
    }
    Ok(graph.finish())
}

traced!(Local { position, game } and not { points });

impl Local {
    pub fn new(position: Position) -> Result<Local, TooLarge> {
        Local::within(position, MOST_POSITIONS)
    }

    pub fn within(position: Position, most_positions: usize) -> Result<Local, TooLarge> {
        Local::explore(position, most_positions, true)
    }

    pub(in crate::go) fn explore(position: Position, most: usize, prunes: bool) -> Result<Local, TooLarge> {
        let patch = Patch::new(&position, prunes)?;
        let open = patch.root.board.empty().len();
        if open > MOST_OPEN_POINTS {
            return Err(TooLarge::OpenPoints(open));
        }
        let mut graph = graph(&patch, most)?;
        graph.banked = Dyadic::from(patch.banked) + position.lead();
        let points = Player::BOTH
            .map(|player| patch.steps(&patch.root, player).map(|step| patch.places[step.point]).collect());
        Ok(Local { position, game: KoGame::new(graph), points })
    }

    /// What Japanese rules give for the nodes that may hold a seki.
    pub fn rulings(&self) -> Vec<Ruling> {
        let patch = Patch::new(&self.position, true).expect("it has been listed");
        let (graph, mut states) = (&self.game.graph, vec![patch.root]);
        for node in graph.nodes() {
            let state = states[node as usize];
            let steps = Player::BOTH.into_iter().flat_map(|player| patch.steps(&state, player));
            for (step, made) in steps.zip(graph.all_moves(node)) {
                states.extend((made.to as usize == states.len()).then_some(step.to));
            }
        }
        let mut referee = Explored::new(&patch, u64::MAX, None);
        graph.nodes().rev().filter_map(|node| Some((node, referee.ruling(states[node as usize])?))).collect()
    }

    /// The root's move that the ko ban forbids to `player`, by its place among her moves.
    pub fn banned_move(&self, player: Player) -> Option<usize> {
        let place =
            self.points[player as usize].iter().position(|&point| Some(point) == self.position.banned)?;
        self.game.graph.moves(0, player)[place].ko().map(|_| place)
    }
}
