//! The graph of all that play can reach, for games in which it may go round in a cycle.

use super::{Fault, Region, Ruleset};
use crate::engine::Player;
use crate::runtime::{halt, limits, parallel};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::ops::ControlFlow;

/// Vertex 0 is where play starts. The numbering is the same on any number of threads.
pub struct Reachable {
    /// For each vertex, where Left can move to and where Right can.
    pub options: Vec<[Vec<usize>; 2]>,
}

/// The regions that a vertex is the sum of, by their numbers, in rising order.
type Vertex = SmallVec<[usize; 2]>;

/// For each player, the regions of each option.
type Moves<P> = [Vec<Vec<Region<P>>>; 2];

const REGIONS_A_CHUNK: usize = 16;

/// Follows every move from `region`. A position that falls apart stays one vertex, the sum of its regions.
pub fn reachable<R: Ruleset>(ruleset: &R, region: &R::Position) -> Result<Reachable, R::Error> {
    let (regions, moves) = moves_of_regions(ruleset, region)?;
    let mut vertices = IndexSet::<Vertex, FxBuildHasher>::from_iter([Vertex::from_slice(&[0])]);
    let (mut options, mut size) = (Vec::new(), 0);
    while let Some(vertex) = vertices.get_index(options.len()).cloned() {
        // Regions that keep breeding make a game as endless as a line that never ends.
        if let Some(&last) = vertex.last() {
            R::Error::check_line(vertex.len(), &regions[last].position)?;
        }
        options.push([0, 1].map(|side| {
            let mut targets = IndexSet::<usize, FxBuildHasher>::default();
            for place in (0..vertex.len()).filter(|&place| place == 0 || vertex[place - 1] != vertex[place]) {
                for parts in &moves[vertex[place]][side] {
                    halt::checkpoint();
                    let mut next = vertex.clone();
                    next.remove(place);
                    next.extend_from_slice(parts);
                    next.sort_unstable();
                    size += next.len() as u64;
                    limits::LIST_LENGTH.check(size);
                    targets.insert(vertices.insert_full(next).0);
                }
            }
            targets.into_iter().collect()
        }));
    }
    Ok(Reachable { options })
}

type Regions<P> = IndexSet<Region<P>, FxBuildHasher>;

/// Numbers the regions breadth first, and gives the options of each as vertices.
#[expect(clippy::type_complexity)]
fn moves_of_regions<R: Ruleset>(
    ruleset: &R,
    start: &R::Position,
) -> Result<(Regions<R::Position>, Vec<[Vec<Vertex>; 2]>), R::Error> {
    let mut regions = Regions::from_iter([Region { position: start.clone(), is_negated: false }]);
    let (mut moves, mut distance) = (Vec::new(), 0);
    while moves.len() < regions.len() {
        let layer: Vec<Region<R::Position>> = regions[moves.len()..].iter().cloned().collect();
        R::Error::check_line(distance, &layer[0].position)?;
        distance += 1;
        let chunks: Vec<&[Region<R::Position>]> = layer.chunks(REGIONS_A_CHUNK).collect();
        let work = |index: u64| {
            let found = chunks[index as usize].iter().map(|region| moves_of(ruleset, region));
            ControlFlow::Continue(found.collect::<Result<Vec<_>, _>>())
        };
        let mut failure = None;
        parallel::in_order(chunks.len() as u64, work, |found| match found {
            Ok(found) => {
                let mut number =
                    |parts: Vec<_>| parts.into_iter().map(|part| regions.insert_full(part).0).collect();
                moves.extend(
                    found
                        .into_iter()
                        .map(|sides| sides.map(|side| side.into_iter().map(&mut number).collect())),
                );
                limits::LIST_LENGTH.check(regions.len() as u64);
                ControlFlow::Continue(())
            }
            Err(error) => {
                failure = Some(error);
                ControlFlow::Break(())
            }
        });
        failure.map_or(Ok(()), Err)?;
    }
    Ok((regions, moves))
}

fn moves_of<R: Ruleset>(ruleset: &R, region: &Region<R::Position>) -> Result<Moves<R::Position>, R::Error> {
    let side = |player: Player| {
        let mut options = Vec::new();
        ruleset.moves(&region.position, region.side_of(player), &mut options)?;
        let split = |option: &R::Position| {
            halt::checkpoint();
            let mut parts = Vec::new();
            ruleset.regions(option, &mut parts)?;
            parts.iter_mut().for_each(|part| part.is_negated ^= region.is_negated);
            Ok(parts)
        };
        options.iter().map(split).collect::<Result<Vec<_>, R::Error>>()
    };
    Ok([side(Player::Left)?, side(Player::Right)?])
}
