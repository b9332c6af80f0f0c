//! The four first rulesets by name, for builtins that do not yet take a [`super::Ruleset`].

use super::grid::BoardError;
use super::{AMAZONS, CLOBBER, DOMINEERING, Polyominoes, TOADS_AND_FROGS};
use crate::engine::{Game, Player};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    Domineering,
    Amazons,
    Clobber,
    ToadsAndFrogs,
}

#[derive(Debug)]
pub struct Position(Rules, String);

macro_rules! with_board {
    ($rules:expr, $text:expr, $board:ident => $result:expr) => {
        match $rules {
            Rules::Domineering => DOMINEERING.read($text).map(|$board| $result),
            Rules::Amazons => AMAZONS.read($text).map(|$board| $result),
            Rules::Clobber => CLOBBER.read($text).map(|$board| $result),
            Rules::ToadsAndFrogs => TOADS_AND_FROGS.read($text).map(|$board| $result),
        }
    };
}

impl Position {
    pub fn parse(rules: Rules, text: &str) -> Result<Position, BoardError> {
        with_board!(rules, text, board => Position(rules, board.to_string()))
    }

    pub fn empty_rectangle(height: usize, width: usize) -> Result<Position, BoardError> {
        Ok(Position(Rules::Domineering, DOMINEERING.rectangle(height, width)?.to_string()))
    }

    pub fn value(&self) -> Game {
        with_board!(self.0, &self.1, board => board.value()).expect("it was read before")
    }

    pub fn options(&self, player: Player) -> Vec<Position> {
        with_board!(self.0, &self.1, board => self.like(&board.options(player))).expect("it was read before")
    }

    pub fn parts(&self) -> Vec<Position> {
        with_board!(self.0, &self.1, board => self.like(&board.parts())).expect("it was read before")
    }

    fn like(&self, boards: &[impl ToString]) -> Vec<Position> {
        boards.iter().map(|board| Position(self.0, board.to_string())).collect()
    }
}

impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.1)
    }
}

pub fn domineering_regions(most: u64) -> Vec<Position> {
    let shapes = Polyominoes::up_to(most);
    let text = |index| DOMINEERING.position_of(&shapes.get(index)).to_string();
    (0..shapes.len()).map(|index| Position(Rules::Domineering, text(index))).collect()
}
