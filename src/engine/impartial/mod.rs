//! Impartial games: heap games, and misère play.
