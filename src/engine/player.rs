//! The two players.

use super::Dyadic;

/// One of the two players. Scores are high for Left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Player {
    Left,
    Right,
}

impl Player {
    pub(crate) const BOTH: [Player; 2] = [Player::Left, Player::Right];

    #[inline]
    pub fn opponent(self) -> Player {
        match self {
            Player::Left => Player::Right,
            Player::Right => Player::Left,
        }
    }

    /// Turns a score for Left into a score for this player, and back.
    #[inline]
    pub(crate) fn view(self, score: Dyadic) -> Dyadic {
        match self {
            Player::Left => score,
            Player::Right => -score,
        }
    }
}

impl std::fmt::Display for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self:?}")
    }
}
