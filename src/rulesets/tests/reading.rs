//! Boards as people draw them.

use crate::rulesets::grid::BoardError;
use crate::rulesets::{clobber, domineering, nogo, toads_and_frogs};

#[test]
fn lines_padding_and_other_spellings_make_the_same_board() {
    for text in [
        "x.o\nox.",
        "\n\n  X_O\n  OX-\n  ",
        "x□o \r\nox.\r\n",
        "x.o\rox.",
        "\u{feff}x.o|\nox.",
        "\tx.o  |  ox.",
        "x.o\n    ox.",
    ] {
        assert_eq!(clobber::RULESET.read(text).unwrap().to_string(), "x.o|ox.", "{text:?}");
    }
}

#[test]
fn strips_keep_their_lengths() {
    let position = toads_and_frogs::RULESET.read("X.O\n\ntt..f#").unwrap();
    assert_eq!(position.to_string(), "t.f||tt..f#");
    assert_eq!(position.options(crate::engine::Player::Left)[0].to_string(), ".tf||tt..f#");
}

#[test]
fn a_space_that_may_be_a_cell_is_refused() {
    for (text, row, column) in
        [("x o", 1, 2), (" x|o ", 1, 1), ("xox|ox ", 2, 3), ("  xox\n   xo ", 2, 3), ("x o\no x", 1, 2)]
    {
        assert_eq!(
            clobber::RULESET.read(text).err(),
            Some(BoardError::UnclearSpace { row, column }),
            "{text:?}"
        );
    }
    assert_eq!(
        toads_and_frogs::RULESET.read("tf |t.f").err(),
        Some(BoardError::UnclearSpace { row: 1, column: 3 })
    );
}

#[test]
fn bad_boards_name_their_row() {
    let error = |text: &str| domineering::RULESET.read(text).err().unwrap();
    assert_eq!(error("..|..|."), BoardError::Ragged { row: 3, length: 1, expected: 2 });
    assert!(matches!(error("..|.é"), BoardError::Misspelt { row: 2, column: 2, symbol: 'é', .. }));
    let long = format!("{}|{}", "#".repeat(129), ".".repeat(129));
    assert_eq!(error(&long), BoardError::RegionTooLarge { row: 2, height: 1, width: 129 });
    assert!(matches!(
        nogo::RULESET.read("#..|#.x|#xo").err(),
        Some(BoardError::Illegal { row: 3, column: 3, .. })
    ));
}
