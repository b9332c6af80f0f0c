//! Positions as players post them, and scores by their rules.

use super::{assert_refused, check, record};

#[test]
fn a_hane_is_found_with_no_frame_and_between_marks() {
    check(
        r#"let miai(diagram, settings) = endgame(diagram, settings)[0].miai
           assert miai("..XXOO..|..XXOO..|........", (edges = "S")) == 1
           assert contains(last(endgame("..XXOO..|..XXOO..|........", (edges = "S"))).assumes, "behind each side")
           assert miai("XXXOOO|X....O", (edges = "S", black_territory = "B1", white_territory = "E1")) == 1
           assert miai("XXXXOOOO|........", (edges = "S", black_territory = "A1:D1", white_territory = "E1:H1")) == 1
           assert miai("XXXOOO|X....O", (edges = "S", black_territory = "B1", white_territory = "E1", margin = 0)) == 0
           let posted = go_position(r"[go]$$W The first line
                $$ . . . . . . . . . .
                $$ . . . . . . . . . .
                $$ . . X X X O O O . .
                $$ . . . X X O O . . .
                $$ . . . . . . . . . .
                $$ -------------------[/go]")
           assert posted.to_move == Right and go_position(senseis(posted)) == posted
           assert [endgame(posted)[0].count, endgame(posted)[0].miai] == [0, 1]"#,
    );
}

#[test]
fn a_diagram_that_is_no_position_says_what_to_add() {
    assert_refused(r#"go("XXXXXX|X.OO.X|X.O..X|XX.XXX")"#, &["White's stone at C2", "gap at C1"]);
    assert_refused(r#"go("XXXXXX|X.OO.X|X.O..X|XXX.XX")"#, &["gap at D1", "close the gap"]);
    assert_refused(r#"endgame("XXXOOO|X....O")"#, &["nothing in this diagram is in play", "edges = "]);
    assert_refused(r#"endgame("........|.XX.OO..|..X.O...|........", (edges = "S"))"#, &["add stones"]);
    assert_refused(r#"endgame(".XO.|.XO.|....", (edges = "S"))"#, &["show two lines"]);
    assert_refused(r#"go("XXXO|X..O|XXXO", (dead = "B2"))"#, &["B2 is marked as dead, and has no stone"]);
    assert_refused(r#"go("XXXO|X..O|XXXO", (rules = "ing"))"#, &["no rules called", "\"chinese\""]);
    assert_refused(r#"senseis("XXXO|X..O|XXXO", ["B2", "B2"])"#, &["White cannot play at B2"]);
    check(r#"assert go("XXXXXX|X.OO.X|X.O..X|XXXXXX") == 11"#);
}

#[test]
fn a_dead_chain_is_the_opponents_territory() {
    check(
        r#"let p = go_position("XXXXXXXO|X.OO.X.O", (edges = "S", dead = "C1"))
           assert go(p) == 6 + * and go_position("XXXXXXXO|X.WW.X.O", (edges = "S", dead = "D1")) == p"#,
    );
}

#[test]
fn the_turn_is_kept_by_caches_and_ignored_by_equality() {
    check(
        r#"let p = go_position("XXXOOO|X....O", (edges = "S"))
           let q = go_position(p, (to_move = Right))
           memo let f(position) = lead(position)
           assert p == q and len(distinct([p, q])) == 1 and [f(p), f(q)] == [1, -1]
           assert moves(go, p, Left)[0].to_move == Right and not contains(show(p), "to_move")"#,
    );
}

/// Black has 15 points of area and 2 of territory, and White 10 and 5.
const WALLS: &str = "AB[aa][ba][ca][bb][cb][ac][bc][cc][bd][cd][ae][be][ce]AW[da:de]TW[ea:ee]";

#[test]
fn a_record_is_scored_by_its_rules() {
    for (root, score, result) in [
        ("RU[Japanese]KM[2.5]", "-11/2", "result W+5.5 by japanese rules"),
        ("RU[Chinese]KM[2.5]", "5/2", "result B+2.5 by chinese rules"),
        ("RU[Chinese]KM[0.5]HA[5]", "-1/2", "result W+0.5"),
        ("RU[AGA]KM[0.5]HA[5]", "1/2", "result B+0.5"),
    ] {
        let (read, _folder) = record(format!("(;SZ[5]{root}{WALLS})").as_bytes());
        check(&format!(
            "{read}assert lead(p) == {score} and best(p, Right) == {score} and best_move(p, Left).score == {score}
             let side = if {score} > 0 then Left else Right
             assert winner(p, Left) == side and winner(go, p, Right) == side and lead(-p) == -({score})
             assert contains(last(endgame(p)).assumes, {result:?})"
        ));
    }
}

#[test]
fn neutral_points_count_under_area_scoring_until_the_game_is_counted() {
    check(
        r#"let p = go_position("XXXO|X..O|XXXO", (rules = "chinese"))
           assert [best(p, Left), best(p, Right)] == [6, 4] and [row.move for row in best_line(p, Right)] == ["C2", "B2"]
           assert len(winning_moves(go, go_position(p, (komi = 11/2)), Left)) == 1"#,
    );
    let game = "(;SZ[5:3]RU[Chinese]AB[ba:bc]AW[da:dc]";
    for (end, score) in [(";TB[aa:ac]TW[ea:ec])", 1), (";B[];W[]TB[aa:ac]TW[ea:ec])", 0)] {
        let (read, _folder) = record(format!("{game}{end}").as_bytes());
        check(&format!("{read}assert lead(p) == {score}"));
    }
}

#[test]
fn a_japanese_seki_has_no_points() {
    // White's chain lies between two of Black's, which have an eye each.
    check(
        r#"let seki(rules) = go_position(".X.O.X.XO|XXOOOXXXO|OOXXXOOOO", (edges = "NW", rules = rules))
           assert [lead(seki("territory")), lead(seki("japanese"))] == [2, 0] and endgame(seki("japanese"))[0].count == 2"#,
    );
}

#[test]
fn best_play_by_japanese_rules_weighs_a_seki() {
    check(
        r#"let corner(diagram) = go_position(diagram, (edges = "NW", rules = "japanese"))
           # Whoever starts at F3 decides between a seki and Black's death.
           let open = corner(".X.O...XO|XXOOOXXXO|OOXXXOOOO")
           assert [best(open, Left), best(open, Right), best_move(open, Left).move] == [0, -18, "F3"]
           # A stone in the eye of a seki counts only once it is taken.
           let prisoner = corner("O.X.O.OB|XXXOOOOB|WWWBBBBB")
           assert [best(prisoner, Right), best_move(prisoner, Left).move] == [1, "B3"]"#,
    );
}

#[test]
fn marks_that_an_earlier_release_saved_keep_their_margin() {
    let saved = "text \"BBBWWW|B....W\"\ntext \"edges\"\ntext \"black_territory\"\nlist @1 @2\ntext \"S\"\n\
                 text \"B1\"\nrecord @3 @4 @5\ngo_position @0 @6\nvalue @7\n";
    let mut session = miai::Session::new();
    session.bind("saved", miai::Value::from_saved(saved).unwrap());
    let printed = session.run("[saved]").unwrap();
    assert!(printed.contains("black_territory = \"B1\", margin = 0"), "{printed}");
}
