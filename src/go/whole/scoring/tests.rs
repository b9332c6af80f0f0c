use super::*;
use crate::engine::bit_set::BitSet;
use crate::engine::ko::testing::samples;
use crate::go::board::position::WHOLE;
use crate::go::tests::boxes;
use crate::go::{Cell, Settings};
use indexmap::IndexSet;
use proptest::prelude::*;

/// Each player's stones and territory, and the empty points that reach them.
fn reaches(position: &Position) -> [BitSet<WHOLE>; 2] {
    let (rules, empty) = (position.rules(), position.those(|cell| cell == Cell::Empty));
    Player::BOTH.map(|player| {
        let own = position.those(|cell| cell.side() == Some(player));
        own | rules.flood(rules.around(own), empty).0
    })
}

/// Every state of play: a position, and whether a pass there ends the game.
struct Plain {
    states: IndexSet<(Position, bool)>,
    /// For each state, those that its moves lead to, and the one that a pass leads to.
    turns: Vec<(Vec<usize>, Option<usize>)>,
}

impl Plain {
    fn new(start: &Position) -> Plain {
        let (rules, mut states) = (start.rules(), IndexSet::from([(start.clone(), false)]));
        let mut turns = Vec::new();
        while let Some((position, follows_pass)) = states.get_index(turns.len()).cloned() {
            let board = position.board(&rules);
            let after = |point| position.after_on(&rules, board, point, position.to_move).ok();
            let mut place =
                |next, follows_pass| states.insert_full((Position { prisoners: 0, ..next }, follows_pass)).0;
            // Under Japanese rules play goes on after the end, to settle what lives.
            place(position.clone(), false);
            let moves = board.empty().into_iter().filter_map(after).map(|next| place(next, false)).collect();
            turns.push((
                moves,
                (!follows_pass).then(|| place(position.after_pass(), position.banned.is_none())),
            ));
        }
        Plain { states, turns }
    }

    /// Each state's score by sweeps, when a move costs `toll`, and `end` has the pessimist's score after two passes.
    fn scores(&self, toll: usize, pessimist: Player, end: impl Fn(usize) -> i64) -> Vec<i64> {
        let endless = -for_black(pessimist, ENDLESS);
        let ends: Vec<_> =
            (0..self.turns.len()).map(|state| self.states[state].1.then(|| end(state))).collect();
        let (mut scores, mut changed) = (vec![endless; ends.len()], true);
        while std::mem::take(&mut changed) {
            for (state, (moves, pass)) in self.turns.iter().enumerate().rev() {
                let mover = self.states[state].0.to_move;
                let paid = |score: i64| if score == endless { score } else { score - for_black(mover, toll) };
                let worths =
                    moves.iter().map(|&next| paid(scores[next])).chain(pass.map(|next| scores[next]));
                let score =
                    worths.chain(ends[state]).max_by_key(|worth| for_black(mover, 1) * worth).unwrap();
                changed |= std::mem::replace(&mut scores[state], score) != score;
            }
        }
        scores
    }

    /// Tromp and Taylor's count, for each state. `None` where endless play decides it.
    fn areas(&self) -> Vec<Option<i64>> {
        let area = |state: usize| reaches(&self.states[state].0).map(|own| own.len() as i64);
        let [lower, upper] =
            Player::BOTH.map(|own| self.scores(0, own, |state| area(state)[0] - area(state)[1]));
        lower.into_iter().zip(upper).map(|(lower, upper)| (lower == upper).then_some(lower)).collect()
    }

    /// The area after best play, less what the groups that then have a neutral point have gained over their stones.
    fn without_sekis(&self, areas: &[Option<i64>], start: &Position) -> Option<i64> {
        let mut state = self.states.get_index_of(&(start.clone(), false))?;
        let (area, mut met) = (areas[state]?, IndexSet::new());
        while let (moves, pass) = &self.turns[state]
            && let Some(&next) =
                moves.iter().find(|&next| areas[*next] == Some(area) && !met.contains(next)).or(pass.as_ref())
        {
            state = met.insert(next).then_some(next)?;
        }
        let (end, rules) = (&self.states[state].0, start.rules());
        let [black, white] = reaches(end);
        let gained = |(player, own): (Player, BitSet<WHOLE>)| {
            let group = rules.flood(rules.around(black & white), own).0;
            for_black(player, (group - start.those(|cell| cell.side() == Some(player))).len())
        };
        Some(area - Player::BOTH.into_iter().zip([black - white, white - black]).map(gained).sum::<i64>())
    }

    /// The score by Japanese rules. A move that costs a point turns area into territory and prisoners.
    fn japanese(&self) -> Option<i64> {
        let areas = self.areas();
        let [lower, upper] = Player::BOTH.map(|own| {
            let end = |state: usize| self.without_sekis(&areas, &self.states[state].0);
            self.scores(1, own, |state| end(state).unwrap_or(-for_black(own, ENDLESS)))[0]
        });
        let stones = Position { scoring: Scoring::Chinese, ..self.states[0].0.clone() }.standing_lead();
        (lower == upper).then_some(lower - stones.to_i64()?)
    }
}

const ENDLESS: usize = 1 << 20;

fn plain(start: &Position) -> Option<i64> {
    Plain::new(start).areas()[0]
}

/// Two boxes, one above the other, so that each has the other for its threats and its neutral points.
fn stacked(upper: &Position, lower: &Position) -> Option<Position> {
    let cells = [&upper.cells[..], &lower.cells[..]].concat();
    (upper.width == lower.width && lower.edges == [false; 4])
        .then(|| Position::new(upper.width, cells, upper.edges))
}

#[test]
fn area_scoring_agrees_with_plain_minimax() {
    let (small, tiny) = (boxes(2, 2, 90), boxes(1, 2, 90));
    let pairs = small.iter().zip(tiny.iter().rev()).filter_map(|(upper, lower)| stacked(upper, lower));
    let (mut compared, mut with_kos) = (0, 0);
    for (index, drawn) in pairs.chain(small.clone()).chain(boxes(1, 5, 30)).chain(boxes(2, 3, 20)).enumerate()
    {
        let position = Position { scoring: Scoring::Chinese, ..drawn.with_turn(Player::BOTH[index % 2]) };
        let Some(expected) = plain(&position) else { continue };
        let about = format!("{position} {:?} {:?}", position.edges, position.to_move);
        let solver = Solver::new(&position, Effort::Full).ok().expect(&about);
        let (score, point) = solver.best_move().ok().expect(&about);
        assert_eq!(score, expected.into(), "{about}");
        assert_eq!(solver.winner().ok(), Some(Player::BOTH[usize::from(expected <= 0)]), "{about}");
        let next =
            point.map_or(position.after_pass(), |point| position.after(point, position.to_move).unwrap());
        assert!(plain(&next).is_none_or(|after| after == expected), "{about}");
        if let Some((score, _)) = local::score(&position) {
            assert_eq!(&score + &position.standing_lead().into(), expected.into(), "{about}");
        }
        compared += 1;
        with_kos += usize::from(Local::new(position).is_ok_and(|local| local.game.short().is_none()));
    }
    assert!(compared > 100 && with_kos > 8, "{compared} {with_kos}");
}

/// Sekis in a corner with a few points changed, so that many are still to be made or prevented.
fn near_sekis(count: u32) -> Vec<Position> {
    const SEKIS: [&str; 6] = [
        ".X.O.X.XW|XXOOOXXXW|WWBBBWWWW",
        ".X.O.OB|XXXOOOB|WWWBBBB",
        ".OOO.XW|XXXXXXW|WWWWWWW",
        ".X..OB|XXOOOB|WWBBBB",
        "O.X.O.OB|XXXOOOOB|WWWBBBBB",
        ".X.O..OB|XXX.OOOB|WWWOBBBB",
    ];
    let changes =
        proptest::collection::vec((0..18usize, prop::sample::select(&["X", "O", ".", ".", "."][..])), 0..4);
    let build = |(seki, changes): (&str, Vec<(usize, &str)>)| {
        let mut diagram = seki.to_owned();
        for (place, symbol) in changes.into_iter().filter(|own| "XO.".contains(&seki[own.0..=own.0])) {
            diagram.replace_range(place..=place, symbol);
        }
        let settings = Settings { edges: Some("NW".into()), ..Settings::default() };
        let position = Position::from_diagram(&diagram, &settings).ok()?;
        Some(Position { scoring: Scoring::Japanese, final_capture: Some(4), ..position })
    };
    samples((prop::sample::select(&SEKIS[..]), changes), count).into_iter().filter_map(build).collect()
}

#[test]
fn japanese_scoring_agrees_with_plain_minimax() {
    let (mut compared, mut searched, mut in_sekis) = (0, 0, 0);
    for (index, drawn) in near_sekis(120).into_iter().enumerate() {
        let position = drawn.with_turn(Player::BOTH[index % 2]);
        let Some(expected) = Plain::new(&position).japanese() else { continue };
        let about = format!("{position} {:?}", position.to_move);
        let best =
            |position: &Position| Solver::new(position, Effort::Full).and_then(|own| own.best_move()).ok();
        let (score, point) = best(&position).expect(&about);
        assert_eq!(score, expected.into(), "{about}");
        if let Some(next) = point.map(|point| position.after(point, position.to_move).unwrap()) {
            assert_eq!(best(&next).map(|own| own.0).as_ref(), Some(&score), "{about}");
        }
        if let Some((found, _)) = local::score(&position) {
            assert_eq!(found, score, "{about}");
            searched += 1;
        }
        compared += 1;
        in_sekis += usize::from(
            best(&Position { scoring: Scoring::Territory, ..position }).is_some_and(|own| own.0 != score),
        );
    }
    assert!(compared > 100 && searched > 100 && in_sekis > 10, "{compared} {searched} {in_sekis}");
}

#[test]
fn a_result_is_written_as_players_write_it() {
    let written = [10, -28, 0, 400, -1].map(|quarters| result(&Dyadic::new(quarters, 2).into()));
    assert_eq!(written, ["B+2.5", "W+7", "jigo", "B+100", "W+0.25"]);
}
