//! Each grid ruleset on a table of characters, with no regions or symmetries.

use crate::engine::{Game, Player};
use rustc_hash::FxHashMap;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Plain(pub Vec<Vec<char>>);

/// A player's options.
pub type Moves = fn(&Plain, Player) -> Vec<Plain>;

type Place = (i32, i32);

const SIDES: [Place; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

fn ahead((row, column): Place, (down, across): Place, steps: i32) -> Place {
    (row + steps * down, column + steps * across)
}

/// The player's stone and the opponent's.
fn stones(player: Player) -> (char, char) {
    if player == Player::Left { ('x', 'o') } else { ('o', 'x') }
}

impl Plain {
    pub fn read(text: &str) -> Plain {
        Plain(text.split('|').map(|row| row.chars().collect()).collect())
    }

    pub fn text(&self) -> String {
        self.0.iter().map(String::from_iter).collect::<Vec<_>>().join("|")
    }

    pub fn value(&self, moves: Moves, known: &mut FxHashMap<Plain, Game>) -> Game {
        if let Some(&value) = known.get(self) {
            return value;
        }
        let [left, right] = Player::BOTH.map(|player| {
            moves(self, player).iter().map(|next| next.value(moves, known)).collect::<Vec<_>>()
        });
        *known.entry(self.clone()).or_insert(Game::new(left, right))
    }

    fn at(&self, (row, column): Place) -> Option<char> {
        self.0.get(row as usize)?.get(column as usize).copied()
    }

    fn all(&self, symbol: char) -> impl Iterator<Item = Place> {
        let places = (0..self.0.len()).flat_map(|r| (0..self.0[r].len()).map(move |c| (r as i32, c as i32)));
        places.filter(move |&place| self.at(place) == Some(symbol))
    }

    fn with(&self, changes: &[(Place, char)]) -> Plain {
        let mut next = self.clone();
        changes.iter().for_each(|&((row, column), symbol)| next.0[row as usize][column as usize] = symbol);
        next
    }

    fn queen_moves(&self, from: Place) -> Vec<Place> {
        let directions = (0..9).map(|n| (n / 3 - 1, n % 3 - 1)).filter(|&step| step != (0, 0));
        let ray = |step| (1..).map(move |n| ahead(from, step, n));
        directions.flat_map(|step| ray(step).take_while(|&to| self.at(to) == Some('.'))).collect()
    }

    pub fn every_group_has_a_liberty(&self) -> bool {
        self.all('x').chain(self.all('o')).all(|stone| {
            let (mut group, mut next) = (vec![stone], 0);
            while let Some(&place) = group.get(next) {
                next += 1;
                for beside in SIDES.map(|step| ahead(place, step, 1)) {
                    if self.at(beside) == Some('.') {
                        return true;
                    } else if self.at(beside) == self.at(stone) && !group.contains(&beside) {
                        group.push(beside);
                    }
                }
            }
            false
        })
    }
}

pub fn domineering(board: &Plain, player: Player) -> Vec<Plain> {
    let pairs = board.all('.').map(|from| (from, ahead(from, [(1, 0), (0, 1)][player as usize], 1)));
    pairs
        .filter(|pair| board.at(pair.1) == Some('.'))
        .map(|(a, b)| board.with(&[(a, '#'), (b, '#')]))
        .collect()
}

pub fn cram(board: &Plain, _: Player) -> Vec<Plain> {
    Player::BOTH.map(|player| domineering(board, player)).concat()
}

pub fn clobber(board: &Plain, player: Player) -> Vec<Plain> {
    let (mine, theirs) = stones(player);
    let steps = board.all(mine).flat_map(|from| SIDES.map(|step| (from, ahead(from, step, 1))));
    let captures = steps.filter(|step| board.at(step.1) == Some(theirs));
    captures.map(|(from, to)| board.with(&[(from, '.'), (to, mine)])).collect()
}

pub fn amazons(board: &Plain, player: Player) -> Vec<Plain> {
    let (mine, mut options) = (stones(player).0, Vec::new());
    for from in board.all(mine) {
        for to in board.queen_moves(from) {
            let moved = board.with(&[(from, '.'), (to, mine)]);
            options.extend(moved.queen_moves(to).into_iter().map(|shot| moved.with(&[(shot, '#')])));
        }
    }
    options
}

pub fn toads_and_frogs(board: &Plain, player: Player) -> Vec<Plain> {
    let (mine, theirs, step) = if player == Player::Left { ('t', 'f', (0, 1)) } else { ('f', 't', (0, -1)) };
    let moved = |from: Place| {
        let to = ahead(from, step, if board.at(ahead(from, step, 1)) == Some(theirs) { 2 } else { 1 });
        (board.at(to) == Some('.')).then(|| board.with(&[(from, '.'), (to, mine)]))
    };
    board.all(mine).filter_map(moved).collect()
}

pub fn konane(board: &Plain, player: Player) -> Vec<Plain> {
    let ((mine, theirs), mut options) = (stones(player), Vec::new());
    for (mut from, step) in board.all(mine).flat_map(|from| SIDES.map(|step| (from, step))) {
        let mut next = board.clone();
        while next.at(ahead(from, step, 1)) == Some(theirs) && next.at(ahead(from, step, 2)) == Some('.') {
            next = next.with(&[(from, '.'), (ahead(from, step, 1), '.'), (ahead(from, step, 2), mine)]);
            from = ahead(from, step, 2);
            options.push(next.clone());
        }
    }
    options
}

pub fn nogo(board: &Plain, player: Player) -> Vec<Plain> {
    let placed = board.all('.').map(|point| board.with(&[(point, stones(player).0)]));
    placed.filter(Plain::every_group_has_a_liberty).collect()
}
