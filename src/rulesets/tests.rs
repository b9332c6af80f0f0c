//! Each ruleset against a plain one on a table of characters, with no regions or symmetries.

use super::{BoardError, Position, Rules, domineering_regions};
use crate::engine::testing::seeded;
use crate::engine::{Game, Player};
use crate::runtime::halt::guarded;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use rustc_hash::FxHashMap;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Plain(Vec<Vec<char>>);

type Place = (i32, i32);

impl Plain {
    fn read(text: &str) -> Plain {
        Plain(text.split('|').map(|row| row.chars().collect()).collect())
    }

    fn text(&self) -> String {
        self.0.iter().map(String::from_iter).collect::<Vec<_>>().join("|")
    }

    fn at(&self, (row, column): Place) -> Option<char> {
        self.0.get(row as usize)?.get(column as usize).copied()
    }

    fn with(&self, changes: &[(Place, char)]) -> Plain {
        let mut next = self.clone();
        changes.iter().for_each(|&((row, column), symbol)| next.0[row as usize][column as usize] = symbol);
        next
    }

    fn queen_moves(&self, (row, column): Place) -> Vec<Place> {
        let directions = (0..9).map(|n| (n / 3 - 1, n % 3 - 1)).filter(|&step| step != (0, 0));
        let ray = |(down, across)| (1..).map(move |n| (row + n * down, column + n * across));
        directions.flat_map(|step| ray(step).take_while(|&to| self.at(to) == Some('.'))).collect()
    }

    fn options(&self, rules: Rules, player: Player) -> Vec<Plain> {
        let side = player as usize;
        let [mine, theirs] = [side, 1 - side].map(|side| match rules {
            Rules::Domineering => '.',
            Rules::ToadsAndFrogs => ['t', 'f'][side],
            _ => ['x', 'o'][side],
        });
        let mut options = Vec::new();
        let places = (0..self.0.len() as i32).flat_map(|r| (0..self.0[0].len() as i32).map(move |c| (r, c)));
        for from @ (row, column) in places.filter(|&place| self.at(place) == Some(mine)) {
            let moved = |to: Place| self.with(&[(from, '.'), (to, mine)]);
            match rules {
                Rules::Domineering => {
                    let other = [(row + 1, column), (row, column + 1)][side];
                    options.extend(
                        (self.at(other) == Some('.')).then(|| self.with(&[(from, '#'), (other, '#')])),
                    );
                }
                Rules::Clobber => {
                    let beside = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
                    options.extend(beside.into_iter().filter(|&to| self.at(to) == Some(theirs)).map(moved));
                }
                Rules::Amazons => {
                    for to in self.queen_moves(from) {
                        options.extend(
                            moved(to).queen_moves(to).into_iter().map(|shot| moved(to).with(&[(shot, '#')])),
                        );
                    }
                }
                Rules::ToadsAndFrogs => {
                    let ahead = |cells: i32| (row, column + [cells, -cells][side]);
                    let to = ahead(if self.at(ahead(1)) == Some(theirs) { 2 } else { 1 });
                    options.extend((self.at(to) == Some('.')).then(|| moved(to)));
                }
            }
        }
        options
    }

    fn value(&self, rules: Rules, known: &mut FxHashMap<Plain, Game>) -> Game {
        if let Some(&value) = known.get(self) {
            return value;
        }
        let [left, right] = Player::BOTH.map(|player| {
            self.options(rules, player).iter().map(|next| next.value(rules, known)).collect::<Vec<_>>()
        });
        *known.entry(self.clone()).or_insert(Game::new(left, right))
    }
}

/// Boards of about `cells` cells, with symbols as often as they come in `symbols`.
fn boards(symbols: &str, cells: usize, most_rows: usize) -> impl Strategy<Value = String> + use<> {
    let symbols: Vec<char> = symbols.chars().collect();
    (1..=most_rows)
        .prop_flat_map(move |rows| vec(vec(select(symbols.clone()), cells / rows), rows))
        .prop_map(|rows| Plain(rows).text())
}

fn check(rules: Rules, text: &str) {
    let (position, plain) = (Position::parse(rules, text).unwrap(), Plain::read(text));
    let value = plain.value(rules, &mut FxHashMap::default());
    assert_eq!(position.value(), value);
    assert_eq!(position.parts().iter().map(Position::value).sum::<Game>(), value);
    for player in Player::BOTH {
        let mut found: Vec<String> = position.options(player).iter().map(Position::to_string).collect();
        let mut expected: Vec<String> = plain.options(rules, player).iter().map(Plain::text).collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected);
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn domineering_is_the_plain_game(text in boards("...#", 18, 7)) {
        check(Rules::Domineering, &text);
    }

    #[test]
    fn amazons_is_the_plain_game(text in prop_oneof![boards("...##xo", 9, 4), boards("...###x", 12, 4)]) {
        check(Rules::Amazons, &text);
    }

    #[test]
    fn clobber_is_the_plain_game(text in boards("xxoo.", 12, 4)) {
        check(Rules::Clobber, &text);
    }

    #[test]
    fn toads_and_frogs_is_the_plain_game(
        text in prop_oneof![boards("tttfff.", 13, 1), boards("tttfff...#", 10, 2)],
    ) {
        check(Rules::ToadsAndFrogs, &text);
    }
}

#[test]
fn grids_are_right_up_to_their_last_cell() {
    let stairs = |row: usize| format!("{}...{}", "#".repeat(row * 13 / 7), "#".repeat(13 - row * 13 / 7));
    check(Rules::Domineering, &(0..8).map(stairs).collect::<Vec<_>>().join("|"));
    check(Rules::ToadsAndFrogs, &format!("{}t..f", ".".repeat(124)));
    assert_eq!(Position::empty_rectangle(1, 128).unwrap().value(), Game::from(-64));
    assert_eq!(Position::empty_rectangle(128, 1).unwrap().value(), Game::from(64));
}

#[test]
fn a_large_board_of_small_regions_has_a_value() {
    let text = vec![format!("{0}|{0}|{1}", ".#".repeat(100), "#".repeat(200)); 50].join("|");
    assert_eq!(Position::parse(Rules::Domineering, &text).unwrap().value(), Game::from(5000));
}

#[test]
fn a_territory_is_filled_without_a_full_search() {
    let position = Position::parse(Rules::Amazons, "......|......|..x...|......|......|......").unwrap();
    assert_eq!(position.value(), Game::from(35));
}

#[test]
fn threads_agree_with_the_plain_game() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    pool.install(|| check(Rules::Domineering, "......|......|......"));
}

#[test]
fn bad_boards_name_their_row() {
    let error = |text: &str| Position::parse(Rules::Domineering, text).unwrap_err();
    assert_eq!(error("..|..|."), BoardError::Ragged { row: 3, length: 1, expected: 2 });
    assert!(matches!(error("..|.é"), BoardError::Misspelt { row: 2, column: 2, symbol: 'é', .. }));
    let long = format!("{}|{}", "#".repeat(129), ".".repeat(129));
    assert_eq!(error(&long), BoardError::RegionTooLarge { row: 2, height: 1, width: 129 });
}

#[test]
fn regions_are_the_polyominoes_up_to_reflection() {
    let mut fixed = [0; 8];
    for region in domineering_regions(8) {
        let Plain(rows) = Plain::read(&region.to_string());
        let flipped = |rows: &Vec<Vec<char>>| rows.iter().rev().cloned().collect::<Vec<_>>();
        let mirrored: Vec<Vec<char>> = rows.iter().map(|row| row.iter().rev().copied().collect()).collect();
        let cells = region.to_string().matches('.').count();
        fixed[cells - 1] +=
            std::collections::BTreeSet::from([flipped(&rows), flipped(&mirrored), mirrored, rows]).len();
    }
    assert_eq!(fixed, [1, 2, 6, 19, 63, 216, 760, 2725]);
    assert!(guarded(|| domineering_regions(40)).is_err());
}
