use super::*;
use crate::engine::Player::{Left, Right};
use crate::engine::Rational;
use crate::engine::ko::testing::{error_beside_coupons, fraction, samples};
use crate::engine::ko::{Convention, KoThermograph};
use proptest::prelude::*;

pub fn position(diagram: &str, edges: &str) -> Position {
    Position::from_diagram(diagram, &Settings { edges: Some(edges.into()), ..Settings::default() }).unwrap()
}

/// Legal boxes of `rows` by `columns` points within random immortal stones, in a corner, on a side or in the middle.
pub fn boxes(rows: usize, columns: usize, count: u32) -> Vec<Position> {
    let inside =
        proptest::collection::vec(prop::sample::select(&['.', '.', '.', 'X', 'O'][..]), rows * columns);
    let drawn = (inside, 0..3usize, 0..2 * (rows + columns), 0..2 * (rows + columns), any::<bool>());
    let build = |(inside, corner, from, to, flip): (Vec<char>, usize, usize, usize, bool)| {
        let (top, left) = (usize::from(corner == 0), usize::from(corner < 2));
        let mut frame = 0;
        let mut symbol = |row: usize, column: usize| {
            if (top..top + rows).contains(&row) && (left..left + columns).contains(&column) {
                return inside[(row - top) * columns + column - left];
            }
            frame += 1;
            if (from.min(to)..=from.max(to)).contains(&frame) == flip { 'B' } else { 'W' }
        };
        let lines: Vec<String> =
            (0..=top + rows).map(|row| (0..=left + columns).map(|c| symbol(row, c)).collect()).collect();
        let settings = Settings { edges: Some(["", "N", "NW"][corner].into()), ..Settings::default() };
        Position::from_diagram(&lines.join("|"), &settings).ok()
    };
    samples(drawn, count).into_iter().filter_map(build).collect()
}

#[test]
fn pruning_changes_no_wall_and_no_short_game() {
    let (mut compared, mut shrunk, mut short) = (0, 0, 0);
    for position in [boxes(2, 3, 220), boxes(1, 6, 60), boxes(2, 4, 25)].concat() {
        let [pruned, full] =
            [true, false].map(|prunes| Local::explore(position.clone(), usize::MAX, prunes).unwrap().game);
        shrunk += usize::from(pruned.graph.nodes().len() < full.graph.nodes().len());
        for convention in Convention::ALL {
            let walls =
                [&pruned, &full].map(|game| game.bracket(convention).agreed(KoThermograph::above_zero));
            if let [Some(a), Some(b)] = &walls {
                assert_eq!(a, b, "{position} {:?} {convention:?}", position.edges);
                compared += 1;
            }
        }
        if let [Some(a), Some(b)] = [pruned.short(), full.short()] {
            assert!(a == b, "{position} {:?}", position.edges);
            short += 1;
        }
    }
    assert!(compared > 800 && shrunk > 200 && short > 120, "{compared} {shrunk} {short}");
}

#[test]
fn a_short_game_has_the_walls_of_its_graph() {
    let mut short = 0;
    for position in boxes(2, 3, 300) {
        let game = Local::new(position.clone()).unwrap().game;
        let Some(value) = crate::engine::ko::unchecked_short_game(&game.graph) else { continue };
        let walls = KoThermograph::from(&value.thermograph()).above_zero();
        for convention in Convention::ALL {
            assert_eq!(
                game.bracket(convention).agreed(KoThermograph::above_zero).as_ref(),
                Some(&walls),
                "{position}"
            );
        }
        short += usize::from(game.graph.has_cycles());
    }
    assert!(short > 20, "{short}");
}

#[test]
fn walls_are_the_limit_of_play_beside_coupons_on_small_boards() {
    let (mut totals, mut with_kos) = ([Rational::ZERO, Rational::ZERO], 0);
    for position in [boxes(2, 2, 80), boxes(1, 5, 30), boxes(2, 3, 25)].concat() {
        let game = Local::new(position.clone()).unwrap().game;
        with_kos += usize::from(game.short().is_none());
        for convention in
            Convention::ALL.into_iter().filter(|&c| game.bracket(c).agreed(Clone::clone).is_some())
        {
            for (total, (per_point, favoured)) in totals.iter_mut().zip([(6, Left), (48, Right)]) {
                let error = error_beside_coupons(&game, convention, per_point, favoured);
                assert!(
                    error <= fraction(16, per_point),
                    "{position} {:?} {convention:?}: {error}",
                    position.edges
                );
                *total = &*total + &error;
            }
        }
    }
    assert!(with_kos > 20 && totals[0] > &totals[1] * &5.into(), "{with_kos} {totals:?}");
}

#[test]
fn a_position_reads_back_and_its_regions_add_up() {
    let mut added = 0;
    for position in boxes(2, 4, 60) {
        let regions = position.regions();
        for own in regions.iter().chain([&position]).chain(&position.options(Left)) {
            assert_eq!(&Position::from_diagram(&own.to_string(), &own.settings()).unwrap(), own);
        }
        let value = |position: Position| Local::new(position).unwrap().game.short();
        if regions.len() > 1
            && let Some(sum) = regions.into_iter().map(value).sum()
        {
            assert!(value(position) == Some(sum));
            added += 1;
        }
    }
    assert!(added > 5, "{added}");
}

#[test]
fn bensons_test_finds_two_eyes_and_no_false_one() {
    let is_alive =
        |diagram| position(diagram, "NW").regions().iter().all(|region| !region.to_string().contains('X'));
    assert!(is_alive(".X.XO|XXXXO|OOOOO") && is_alive("O.X.XO|XXXXXO|OOOOOO"));
    assert!(
        !is_alive(".X.XO|XXOOO|OOOOO")
            && !is_alive("..XO|XXXO|OOOO")
            && !is_alive("...X.XO|..XXXXO|XXXOOOO|OOOOOOO")
    );
}

#[test]
fn a_large_region_is_refused_before_any_search() {
    let refusal = |diagram| Local::new(position(diagram, "NW")).err();
    assert_eq!(refusal(".....X|.....X|.....O|XXXOOO"), Some(TooLarge::OpenPoints(15)));
    assert_eq!(refusal("OOOOOOOO.X|OOOOOOOOXX|OOOOOOOOXX|XXXXXXXXXX"), Some(TooLarge::Capture));
}

#[test]
fn senseis_diagrams_have_titles_edges_marks_and_numbered_moves() {
    let read = |text: &str| Position::from_diagram(text, &Settings::default()).unwrap();
    let corner = position(".X.X|XOXX|OOOX", "NW");
    for title in ["", "$$\n", "$$B\n", "$$Wc19 A corner ko\n", "$$ Ko\n", "[go]$$Bm3\r\n"] {
        assert_eq!(
            read(&format!("{title}$$ +--------\n$$ | a X , X\n$$ | Y O X X\n$$ | O O O X\n$$ [a|Ko]"))
                .with_turn(Left),
            corner
        );
    }
    assert_eq!(read("$$ XXOO\n$$ XO.O\n$$ XXOO"), read("xxoo|xo.o|xxoo"));
    let taken = read("$$B\n$$ X X O O\n$$ X O 1 O\n$$ X X O O");
    assert_eq!((taken.to_string().as_str(), taken.prisoners, taken.banned), ("BBWW|B.XW|BBWW", 1, Some(5)));
}

#[test]
fn a_record_is_replayed_along_its_main_line() {
    let record = "(;GM[1]SZ[4:3]KM[6,5]AB[ba][ab][bc]AW[ca][db][cc](;W[bb];B[cb];W[tt];B[];W[bb])(;W[aa]))";
    let at = |moves| read_sgf(record, moves).map(|p| (p.to_string(), p.prisoners, p.banned)).unwrap();
    assert_eq!(at(Some(0)), (".XO.|X..O|.XO.".into(), 0, None));
    assert_eq!(at(Some(2)), (".XO.|X.XO|.XO.".into(), 1, Some(5)));
    assert_eq!(at(Some(3)).2, None);
    assert_eq!(read_sgf(record, None).unwrap().lead().to_string(), "-13/2");
    assert_eq!(at(None), (".XO.|XO.O|.XO.".into(), 0, Some(6)));
}

#[test]
fn a_title_is_the_first_line_and_may_hold_moves() {
    let read = |text: &str| Position::from_diagram(text, &Settings::default());
    let rows = "\n$$ X X X O\n$$ X . . O\n$$ X X X O";
    for title in
        ["$$B 1", "$$ A", "$$B a b c", "$$ a b c d", "$$ hane", "$$ 1.", "$$W 4 at 1", "[diagram]\n$$B X"]
    {
        assert_eq!(
            read(&format!("{title}{rows}[/Diagram]")).unwrap().with_turn(Left),
            position("XXXO|X..O|XXXO", ""),
            "{title}"
        );
    }
    for row in ["$$ B B W W", "$$B B W W", "$$ X a O O", "$$ X.aO", "$$ # # @ @"] {
        assert_eq!(read(&format!("{row}{rows}")).unwrap().height(), 4, "{row}");
    }
    assert!(read(&format!("$$ X X O{rows}")).unwrap_err().message.contains("row 1 has 3"));

    // Black takes the ko, and White retakes it after a threat.
    let fight = |title: &str| read(&format!("$${title}\n$$ X X O O 2\n$$ X W 1 O 3\n$$ X X O O O"));
    let middle = |title| fight(title).map(|p| (p.to_string()[6..9].to_owned(), p.prisoners)).unwrap();
    for title in ["B Dia. 4", "B Ko, 4 elsewhere", "B Dia 4, 2 at a is wrong"] {
        assert_eq!(middle(title), ("B.X".into(), 1), "{title}");
    }
    for title in
        ["B (4 at circle)", "B W4 takes ko at the marked stone", "Bm11 14 @ WC", "B Dia 7, 4: at circle"]
    {
        assert_eq!(middle(title), ("BO.".into(), 0), "{title}");
    }
    for title in ["B Ko (4 at circle, 7 at 1)", "B 4, 10 at circle; 7 and 13 at 1", "Bm21 24 at WC 27=21"] {
        assert_eq!(middle(title), ("B.X".into(), 1), "{title}");
    }
    for title in ["B 4 retakes", "B 5 left of 1", "B 4 at a", "B 4 at 9"] {
        assert!(fight(title).unwrap_err().message.contains("not clear where"), "{title}");
    }
    let snapback = read("$$B Ko (5 at 1)\n$$ +--------\n$$ | 1 2 X 3\n$$ | O X X 4\n$$ | O X O O").unwrap();
    assert_eq!((snapback.to_string().as_str(), snapback.prisoners), ("X.BB|WBBW|WBWW", 0));
}

#[test]
fn a_numbered_move_captures_a_marked_stone() {
    let taken =
        Position::from_diagram("$$B\n$$ +----\n$$ | W 1 .\n$$ | X . .", &Settings::default()).unwrap();
    assert_eq!((taken.to_string().as_str(), taken.prisoners), (".B#|B##", 1));
}

#[test]
fn a_komi_is_in_points() {
    let komi = |root: &str| read_sgf(&format!("(;SZ[2]{root};B[aa])"), None).unwrap();
    for (root, points) in [
        ("KM[650]AP[foxwq]", "13/2"),
        ("AP[GNU Go:3.8]KM[375]RU[Chinese]AP[foxwq]", "15/2"),
        ("KM[750]RU[Chinese]AP[foxwq]", "15/2"),
        ("KM[350]RU[Chinese]AP[foxwq]", "7"),
        ("KM[50]RU[Japanese]AP[foxwq]", "1/2"),
        ("KM[6.5]AP[foxwq]", "13/2"),
        ("KM[2.75]RU[chinese]", "11/2"),
        ("KM[0.5]RU[Chinese]", "1/2"),
        ("KM[-50]", "-50"),
        ("KM[6目半]", "13/2"),
        ("KM[]", "0"),
    ] {
        assert_eq!((komi(root).komi.to_string().as_str(), komi(root).unread_komi), (points, None), "{root}");
    }
    for text in ["650", "375", "six", "6.3", "inf"] {
        let position = komi(&format!("KM[{text}]"));
        assert!(position.check_komi().unwrap_err().message.contains(text));
        assert_eq!(Position::from_diagram(&position.to_string(), &position.settings()).unwrap(), position);
    }
}

#[test]
fn the_first_game_is_read_whatever_stands_around_it() {
    let clean = "(;SZ[3];B[aa];W[bb])";
    for record in [
        "(SZ[3];B[aa];W[bb])",
        "From: me (;) and (you[1])\n(\n;SZ[3]\n;B[aa]\n(W[bb])(;W[cc]))",
        "(;SZ[3];B[aa];W[bb])\n-- \nAnn (5k) [club] :)",
        "(;SZ[3];B[aa];W[bb])c];B[cc])",
        "(;SZ[3];B[aa];W[bb])(;GM[2];B[d3])",
        "(;SiZe[3];b[aa];White[b\nb])",
        "(;SZ[3]PB[Ann [5k]];B[aa]C[(see [1])];W[bb])",
        "(;SZ[3]C[try \\];B[cc\\] 黒;W[cc\\]];B[aa];W[bb])",
        "(;PB[\u{fffd}SZ[3];B[aa]C[\u{201d}\\];W[bb]C[\u{201d}\\])",
        "(;SZ[3]AB[cb][bc]AW[cc];AE[cb][bc][cc];B[aa];W[bb])",
        "(;SZ[3]HA[2];B[aa];W[bb])",
        &clean.repeat(300_000),
    ] {
        assert_eq!(read_sgf(record, None).unwrap(), read_sgf(clean, None).unwrap(), "{record}");
    }
}

#[test]
fn marks_belong_to_their_node() {
    let read = |nodes: &str| read_sgf(&format!("(;SZ[3]{nodes})"), None).unwrap();
    assert_eq!(read("AB[bb]SQ[bb];AE[bb];AW[bb]").to_string(), "...|.O.|...");
    assert_eq!(read("AB[bb][aa]SQ[bb];SQ[aa];C[The end]").to_string(), "B..|.X.|...");
    assert_eq!(read("AW[aa]AB[ba]TB[ab]"), read("AW[aa]AB[ba]TB[ab][aa]"));
}

#[test]
fn a_faulty_record_is_an_error_that_names_the_point() {
    for (record, message) in [
        ("(;SZ[3];B[aa];W[aa])", "at move 2, White cannot play at A3: there is a stone there"),
        ("(;SZ[3]AB[ba][ab];W[aa])", "at move 1, White cannot play at A3: that is suicide"),
        (
            "(;SZ[4]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb];W[bb])",
            "at move 2, White cannot play at B3: that retakes the ko at once",
        ),
        ("(;SZ[3]AB[ba][ab]AW[aa])", "before the first move, White's stone at A3 has no liberty"),
        ("(;SZ[3];B[ad])", "at move 1, the point [ad] is off the 3 by 3 board"),
        ("(;SZ[3];B[a])", "at move 1, B[a] does not name points"),
        ("(;SZ[3];B[aa]", "this SGF record is cut short, or has a bracket that is not closed"),
        ("(;SZ[53])", "the board's size, `SZ`, must be a number from 1 to 52"),
        ("see you (;) later", "this is not an SGF record, which begins with `(;`"),
        ("(;SZ[3]\n;B[aa]?;W[bb])", "this SGF record is damaged in line 2, at \"?;W[bb])\""),
        ("(;SZ[3]C[a;W[bb])", "this SGF record is damaged in line 1, at \"C[a;W[bb])\""),
        (";SZ[3](;B[aa])", "this SGF record is damaged in line 1, at \"SZ[3](;B[aa])\""),
        ("(;HA[2];W[aa])", "this record has a handicap, HA[2], and does not say where its stones are"),
        ("(;GM[2])", "this is a record of some other game than Go"),
    ] {
        assert_eq!(read_sgf(record, None).unwrap_err().message, message);
    }
    assert!(read_sgf(&format!("(;SZ[2]{})", ";B[]".repeat(100_000)), None).is_ok());
}

#[test]
fn a_lead_is_rough_if_it_counts_a_region_that_is_not_solved() {
    let is_rough =
        |diagram, edges| lead(&Position { budget: Some(2000), ..position(diagram, edges) }).unwrap().is_rough;
    assert!(is_rough("XXXOOO|X....O|X....O|X....O|X....O|XXXOOO", ""));
    assert!(!is_rough("XXXXOOOO|X......O", "S"));
}
