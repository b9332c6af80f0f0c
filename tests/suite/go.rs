//! Kos and Go, as users meet them.

use crate::common::{error, finish, miai, output};

const KO: &str = "let ko = form a{1|{a|0}}\nlet approach = form a{15|{a|c{{14|c}|-12}}}\n";

#[track_caller]
fn check(code: &str) {
    output(&format!("{KO}{code}"));
}

#[track_caller]
fn assert_refused(code: &str, words: &[&str]) {
    let report = error(&format!("{KO}{code}"));
    let report = report.split_whitespace().collect::<Vec<&str>>().join(" ");
    assert!(words.iter().all(|word| report.contains(word)), "{code}\n{report}");
}

#[test]
fn what_prints_reads_back() {
    for code in [
        "form a{+-1,1/2*|{a|0},{3|{2|0}}}",
        "komaster(-approach, Right)",
        "thermograph(no_threats(ko))",
        "go(\"OX.X|.OXX|OOOX\", (edges = \"NW\"))",
        "board_of_forms(go, \"XXXOOXO|X..O.XO|XXXOOXO\")",
        "[go_position(\"..XO.|.OX..|..XO.\", (edges = \"NESW\", black_territory = \"A1:B3\", komi = 1/2))]",
        "moves(go, \"XXOO|XO.O|XXOO\", Left)",
    ] {
        let printed = output(&format!("{KO}{code}"));
        check(&format!("assert {printed} == {code}"));
    }
}

#[test]
fn where_the_convention_matters_the_error_lists_all_three() {
    assert_refused("mean(approach)", &["Left)`: 14", "Right)`: 33/4", "no_threats(g)`: 14"]);
    assert_refused("thermograph(ko)", &["name a convention", "from 1 and 1", "from 1 and 0"]);
    assert_refused("temperature(form a{{9|3}|{a|0}})", &["the temperature depends", "3/2"]);
    check("assert mean(form a{{9|3}|{a|0}}) == 3 and wall_at(ko, Left, 1/7) == 6/7");
}

#[test]
fn a_ko_is_refused_where_it_has_no_meaning() {
    assert_refused("ko + 1", &["no short game", "put them in a list"]);
    assert_refused("score([ko], Left, [hottest])", &["must be a game", "form with kos"]);
    assert_refused("best([no_threats(ko)], Left)", &["cannot have a convention"]);
    assert_refused("komaster(over, Left)", &["written after `form`"]);
    assert_refused("winner([form a{{9|{{8|a}|-8}}|-9}], Left)", &["repetition", "-9", "and 9"]);
}

#[test]
fn a_faulty_position_is_an_error_that_says_where() {
    assert_refused("go(\"XXX|XOX|XXX\")", &["White's stone at B2 has no liberty"]);
    assert_refused("go(\"XXX|X?X|XXX\")", &["'?', in row 2 and column 2"]);
    assert_refused("go(\"XXX|X.|XXX\")", &["row 2", "has 2 points"]);
    assert_refused("go(\"X.O\", (edge = \"N\"))", &["did you mean `edges`?"]);
    assert_refused("go(\"XXX|X.O|XXX\", (alive = \"B2\"))", &["B2 is marked as alive"]);
    assert_refused("go(\"XXX|X.O|XXX\", (alive = \"J9\"))", &["no point \"J9\"", "A1", "C3"]);
    assert_refused(
        "go(\".....X|.....X|.....O|XXXOOO\", (edges = \"NW\"))",
        &["at A4", "15 open points", "alive ="],
    );
}

#[test]
fn a_short_position_is_the_game_of_its_moves_with_their_prisoners() {
    check(
        "let p = \"XXXXXO|XOO..O|XXXXXO\"
         assert go(p) == {go(q) for q in moves(go, p, Left) | go(q) for q in moves(go, p, Right)}
         assert go(p) == sum(board_of_values(go, p)) and go(-go_position(p)) == -go(p)",
    );
}

#[test]
fn forms_bring_threats_to_a_ko_fight_and_values_do_not() {
    // Black's group in the corner lives with a straight four, so White has threats there that cost nothing.
    check(
        "let p = go_position(\"....XOXXOO|XXXXXOXO.O|OOOOOOXXOO\", (edges = \"NW\", final_capture = 5))
         assert any(is_number(g) for g in board_of_values(go, p) if not is_loopy(g))
         assert best(board_of_forms(go, p), Left) == best(p, Left)
         assert best(board_of_values(go, p), Left) == best(p, Left) + 1",
    );
}

#[test]
fn the_ban_of_a_position_is_in_force() {
    check(
        "let taken = best_move(go_position(\"XXOO|XO.O|XXOO\"), Left).position
         assert best_move(taken, Right).move == \"pass\" and best(taken, Right) == 1
         assert best_move(go_position(taken.diagram), Right).move == \"B2\"",
    );
}

#[test]
fn a_table_gives_no_total_that_it_cannot_stand_by() {
    check(
        "let large = endgame(\".....XBBW|.....B..W|.....OBBW|XXXOOOBBW\", (edges = \"NW\"))
         assert contains(large[0].kind, \"too large\") and large[1].miai == 1/2 and last(large).region == \"no total\"
         let hyperactive = endgame(\"...X|X..O|XOOO\", (edges = \"NW\"))
         assert hyperactive[0].ko == \"komaster matters\" and last(hyperactive).count == [19/16, 15/16, 17/16]",
    );
}

#[test]
fn kos_and_boards_are_drawn() {
    for code in [
        "(black = thermograph(komaster(approach, Left)), white = thermograph(komaster(approach, Right))), (scaffolds = true)",
        "go_position(\"XXOO|XO.O|XXOO\")",
        "ko",
    ] {
        roxmltree::Document::parse(&output(&format!("{KO}svg({code})"))).unwrap();
        assert!(output(&format!("{KO}tikz({code})")).ends_with("\\end{tikzpicture}"));
    }
    assert!(output(&format!("{KO}svg(thermograph(no_threats(ko)))")).contains(">2/3<"));
}

#[test]
fn kos_and_positions_come_back_from_a_store() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("kos.miai");
    let items = "[komaster(approach, Left), thermograph(no_threats(ko)), go(\"XXOO|XO.O|XXOO\"), go_position(\"X.O\", (komi = 1))]";
    std::fs::write(&script, format!("{KO}let items = {items}\ndistinct(items[k % 4] for k in 1..40000)"))
        .unwrap();
    let run = || finish(miai().arg("run").arg(&script).arg("--store").arg(folder.path().join("store")));
    let (first, second) = (run(), run());
    assert!(
        first.status == Some(0) && first.out.contains("go_position") && first.out == second.out,
        "{first:?}"
    );
}
