//! Short games that bound a part from below and from above, whoever wins its kos.
//!
//! A player who can force a score in a game that ends never needs to retake a ko at once, since that would only
//! bring back the position before. So the best play of her pessimistic short games is open to her under the ko
//! rule too, unless she is under a ban to begin with. Where no ko can matter the two bounds are equal.

use super::{Part, view};
use crate::engine::ko::{KoGraph, Node, resting_scores, short_games_from};
use crate::engine::{Dyadic, Game, Player, Rational};
use crate::runtime::descend;

/// Any depth of unrolling gives true bounds. More sweeps than this seldom make them closer.
const SWEEPS: usize = 6;

/// Each array holds Left's pessimistic view and then Right's.
pub struct Bounded<'a> {
    pub graph: &'a KoGraph,
    /// What each node counts for if play ends there. `None` is an endless loss.
    pub resting: [Vec<Option<Rational>>; 2],
    /// A game for each node, unless somewhere the opponent can play on for ever alone.
    pub games: [Option<Vec<Game>>; 2],
}

impl<'a> Bounded<'a> {
    pub fn new(&Part { graph, rulings, .. }: &Part<'a>, is_by_area: bool) -> Bounded<'a> {
        let as_it_stands = |_| graph.nodes().map(|node| Some(graph.rest(node).into())).collect();
        let mut resting = if is_by_area { Player::BOTH.map(as_it_stands) } else { resting_scores(graph) };
        for &(node, ends) in rulings {
            resting.iter_mut().zip(ends).for_each(|(own, end)| own[node as usize] = Some(end.into()));
        }
        let games = Player::BOTH
            .map(|player| pessimistic_games(graph, &resting[player as usize], player, is_by_area));
        Bounded { graph, resting, games }
    }

    /// A rough temperature.
    pub fn heat(&self, node: Node) -> Dyadic {
        self.games.iter().flatten().map(|games| games[node as usize].temperature()).max().unwrap_or_default()
    }

    /// A rough value, by which moves are put in order.
    pub fn guess(&self, node: Node) -> Dyadic {
        let mean = |games: &Option<Vec<Game>>| {
            games.as_ref().map_or(Dyadic::ZERO, |games| games[node as usize].mean())
        };
        (mean(&self.games[0]) + mean(&self.games[1])).half()
    }
}

fn pessimistic_games(
    graph: &KoGraph,
    resting: &[Option<Rational>],
    player: Player,
    is_by_area: bool,
) -> Option<Vec<Game>> {
    let mut idle =
        Idle { graph, resting, player, toll: i64::from(is_by_area).into(), known: vec![None; resting.len()] };
    let floors: Vec<Dyadic> = graph.nodes().map(|node| idle.score(node)).collect::<Option<_>>()?;
    let floor = |node: Node| player.view(floors[node as usize]);
    // She passes where her game is a number, so that may promise no more than the resting score. It would only in
    // a seki, or beside a ko that nobody profits from closing. Under area scoring she plays on for it, at no cost.
    let within_resting = |node: Node, game: Game| {
        let own = view(player, resting[node as usize].as_ref().expect("it has a floor"));
        match game.as_number() {
            Some(promised) if !is_by_area && Rational::from(player.view(promised)) > own => {
                Game::number(player.view(own.to_dyadic().or(own.floor().to_dyadic()).expect("it is whole")))
            }
            _ => game,
        }
    };
    Some(short_games_from(graph, floor, SWEEPS, within_resting))
}

/// What a player is sure of in a part where she never moves.
struct Idle<'a> {
    graph: &'a KoGraph,
    resting: &'a [Option<Rational>],
    player: Player,
    /// What each move of the opponent's costs her, besides what it banks.
    toll: Dyadic,
    known: Vec<Option<Option<Dyadic>>>,
}

impl Idle<'_> {
    /// From her side, and rounded down to a whole number.
    fn score(&mut self, node: Node) -> Option<Dyadic> {
        if let Some(known) = self.known[node as usize] {
            return known;
        }
        // To meet it again before it is known is to have found a cycle.
        self.known[node as usize] = Some(None);
        let mut worst = view(self.player, self.resting[node as usize].as_ref()?).floor().to_dyadic()?;
        for made in self.graph.moves(node, self.player.opponent()) {
            worst = worst.min(self.player.view(made.banked) - self.toll + descend(|| self.score(made.to))?);
        }
        self.known[node as usize] = Some(Some(worst));
        Some(worst)
    }
}
