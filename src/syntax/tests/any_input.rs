//! Random text is read or refused, and nothing else.

use crate::engine::testing::seeded;
use crate::syntax::fuzzing;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

const SHARED: &str = "{ } { } ( ) | || , 0 1 2 . / * ^ v ↑ ∗ ⇓ + - +- ± − ½ <2> [2] \u{200b} é";
const LANGUAGE: &str =
    "[ ] x f .. = == < -> ; # \" r\" \\ “ let in if then else for memo form not and assert use";
const NOTATION: &str = "Tiny( _ · $ \\ \\{ \\} \\mid \\frac \\pm \\uparrow \\ast \\left \\text form on";

/// Pieces of real input in any order, which get much further than random characters do.
fn soup(own: &'static str) -> impl Strategy<Value = String> {
    let pieces: Vec<&str> =
        SHARED.split(' ').chain(own.split(' ')).chain([" ", " ", " ", "\n", "\r"]).collect();
    vec(select(pieces), 0..12).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn scripts(text in soup(LANGUAGE)) {
        fuzzing::parse(text.as_bytes());
    }

    #[test]
    fn notation(text in soup(NOTATION)) {
        fuzzing::read_game(text.as_bytes());
    }

    #[test]
    fn bytes(bytes in vec(any::<u8>(), 0..8)) {
        fuzzing::parse(&bytes);
        fuzzing::read_game(&bytes);
    }
}

#[test]
fn long_runs_of_mistakes_take_linear_time() {
    for piece in ["^↑", "x *2 ", "\\", "\"", "1*", "}", "é", "v", "^<1", "\\text ", "|", "{|}|"] {
        let text = piece.repeat(100_000) + "3";
        fuzzing::parse(text.as_bytes());
        fuzzing::read_game(text.as_bytes());
    }
}
