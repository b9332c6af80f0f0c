//! Regions that take a search: their figures, their bounds, and the moves behind them.

use super::{assert_refused, check};
use crate::common::{output, output_from_a_store, run};

const FIGURES: &str =
    "let figures(diagram, edges) = let row = endgame(diagram, (edges = edges))[0] in [row.count, row.miai]\n";

#[test]
fn sekis_and_bent_fours_need_no_setting() {
    check(&format!(
        "{FIGURES}assert figures(\"OOOOOOOOO|OXXXXXXXO|OX.OOO.XO\", \"S\") == [0, 0]
         assert go(\"OOOOOOOOO|OXXXXXXXO|OX.OOO.XO\", (edges = \"S\")) == 0
         assert figures(\".O.X.O.OX|OOOXOOOOX|XXXOOXXXX|..XXXX...|.........\", \"NEW\") == [-2, 0]
         assert figures(\".X.OB|OXOOB|.OOBB|OOBBB|BBBBB\", \"NW\") == [-1, 0]
         assert figures(\"OOOOO|XXXXO|...XO|...XO\", \"SW\") == [-6, 11]
         assert endgame(\".XO.OXXO.|X.O.OXO.O|OOOOXXO..|XXXXXXOOO|....X.X.O\", (edges = \"NESW\"))[0].status == \"exact\"
         assert endgame(\"XXX.OB|.OOOOB|OOBBBB|BBBBBB\", (edges = \"NW\"))[0].status == \"exact\""
    ));
}

#[test]
fn a_long_search_gives_the_same_rows_on_one_thread_and_on_three() {
    let code = "endgame(\"XXXXXOOOOO|X........O|X........O\", (edges = \"S\"))";
    let [one, three] = ["1", "3"].map(|threads| run(&["--threads", threads, "-e", code]).out);
    assert!(!one.contains("estimate") && one.contains("exact") && one == three, "{one}\n{three}");
}

#[test]
fn a_region_with_too_many_positions_to_list_is_measured_by_search() {
    check(
        "let g = go(\"XXXXOOO|X.....O|X.....O\", (edges = \"S\", komi = 1/2))
         assert [mean(g), temperature(g)] == [7/6, 8/3] and is_loopy(g) and mean(-g) == -7/6
         assert wall_at(no_threats(g), Left, 8/3) == 7/6",
    );
    assert_refused(
        "temperature(go(\"XXXXOOO|X.....O|X.....O\", (edges = \"S\", budget = 500)))",
        &["within its budget", "the mean lies from"],
    );
}

#[test]
fn a_follow_up_that_is_just_as_hot_is_ambiguous() {
    check(
        "let kinds = [endgame(d)[0].kind for d in [\"XXXXO|XO..O|XXXXO\", \"XXXXXO|XOO..O|XXXXXO\", \"XXXO|X..O|XXXO\"]]
         assert kinds == [\"ambiguous\", \"White's sente\", \"gote\"]",
    );
}

#[test]
fn a_region_that_is_not_solved_has_bounds_and_the_table_a_total() {
    let code = "endgame(\"XXXXOOOBBW|X.....OB.W|X.....OBBW\", (edges = \"S\", budget = 2000))";
    check(&format!(
        "let [large, small, total] = {code}
         assert contains(large.status, \"estimate; count from\") and large.miai > 0 and small.status == \"exact\"
         assert total.count == large.count + small.count and contains(total.status, \"estimate\")"
    ));
    let [one, three] = ["1", "3"].map(|threads| run(&["--threads", threads, "-e", code]).out);
    assert!(one.contains("estimate") && one == three, "{one}\n{three}");
    // More points than a search can hold.
    check(
        "let rows = [\"X\" * 6 + \"O\" * 6] + [\"X\" + \".\" * 10 + \"O\"] * 8
         let row = endgame(join(rows, \"|\"), (edges = \"S\", budget = 2000))[0]
         assert row.status == \"estimate; count from -68 to 68\" and abs(row.count) < 10",
    );
}

#[test]
fn an_explanation_has_the_sequences_the_swing_and_the_worth_of_a_move() {
    let hane = "go_position(\"XXXXOOOO|X......O\", (edges = \"S\"))";
    check(&format!(
        "let e = explain({hane})
         assert [e.miai, e.swing, e.black, e.white] == [1, 2, [\"E1\", \"F1\", \"D1\"], [\"D1\", \"C1\", \"E1\"]]
         assert go_position(e.black_diagram).diagram == \"BBBBWWWW|B..BBW.W\"
         assert [move_value({hane}, point) for point in [\"E1\", \"B1\"]] == [1, -1]
         let sente = explain(\"XXXXXO|XOO..O|XXXXXO\", \"a\")
         assert [sente.miai, sente.swing, sente.white] == [1, 1, [\"E2\", \"D2\"]]
         assert explain(\"XXOO|XO.O|XXOO\").swing == 1"
    ));
    assert!(output(&format!("explain({hane}, \"B1\")")).contains("Black at B1 gains -1"));
    assert_refused(&format!("explain({hane}, \"q\")"), &["no point \"q\"", "letter"]);
    assert_refused(&format!("move_value({hane}, \"A1\")"), &["there is a stone there"]);
    let script = format!("distinct([explain({hane}, \"a\")][k - k] for k in 1..40000)");
    assert_eq!(output_from_a_store(&script), output(&format!("[explain({hane}, \"a\")]")));
}
