//! Rulesets and the theory of short games, from the language.

use crate::common::{error, output, run};

#[track_caller]
fn fails_with(code: &str, expected: &str) {
    let said = error(code).split_whitespace().filter(|word| *word != "|").collect::<Vec<_>>().join(" ");
    assert!(said.contains(expected), "{code}\n{said}");
}

#[test]
fn domineering_rectangles_have_their_values_on_any_number_of_threads() {
    let code =
        "[domineering(5, 5), domineering(4, 5), domineering(5, 4), domineering(0, 3)]; domineering(4, 6)";
    let [one, many] = ["1", "4"].map(|threads| run(&["--threads", threads, "-e", code]));
    assert!(one.out.starts_with("[0, 1, -1, 0]\n"), "{one:?}");
    assert_eq!(one, many);
}

#[test]
fn a_bad_board_is_an_error_that_names_the_row() {
    fails_with(r#"domineering("...|...|..")"#, "row 3 of the board has length 2, but row 1 has length 3");
    fails_with(r#"amazons("x..|.0.")"#, "row 2 of the board has the unknown symbol '0' in column 2");
    fails_with(r#"clobber("xo|")"#, "row 2 of the board has length 0");
    fails_with(r#"moves(toads_and_frogs, "t f", Left)"#, "which could be a cell or padding");
    fails_with("domineering(10^18, 10^18)", "too large");
    fails_with("domineering(4)", "domineering(rows, columns)");
    fails_with("domineering_regions(1000)", "up to 18 cells");
}

#[test]
fn a_scripted_ruleset_agrees_with_the_built_in_one() {
    let code = r##"
        let step(player) = if player == Left then [1, 0] else [0, 1]
        let plain(cells, player) = [[c for c in cells if c != a and c != b]
            for a in cells let b = [a[0] + step(player)[0], a[1] + step(player)[1]] if contains(cells, b)]
        let cells(board) = let rows = [characters(row) for row in split(board, "|")] in
            [[r, c] for r in indices(rows) for c in indices(rows[r]) if rows[r][c] == "."]
        count(position_value(plain, cells(b)) == domineering(b) and
            position_form(plain, cells(b)) == domineering(b)
            for b in domineering_regions(6))"##;
    assert_eq!(output(code), output("len(domineering_regions(6))"));
}

#[test]
fn rulesets_do_not_share_their_cached_values() {
    let code = "let up_to(k) = (n, player) -> [n - j for j in 1..min(k, n)]
        [position_value(up_to(k), 5) for k in 1..4]";
    assert_eq!(output(code), "[*, *2, *, 0]");
}

#[test]
fn a_cycle_is_shown_without_the_line_that_leads_to_it() {
    let rules = "let f(n, player) = if n == 0 then [2] else [n - 1]\n";
    for call in ["position_value(f, 5)", "position_form(f, 5)", "sensible_moves(f, 5, Left)"] {
        fails_with(&format!("{rules}{call}"), "cycle: 2 -> 1 -> 0 -> 2");
    }
    fails_with("position_value((n, player) -> [n], 7)", "cycle: 7 -> 7");
    fails_with("position_value((n, player) -> [(n + 1) % 1000], 0)", "7 -> (985 more) -> 993");
    fails_with(
        "position_value((moves = (n, p) -> [n + 1], regions = n -> [n % 2]), 0)",
        "cycle: 0 -> 1 -> 0",
    );
}

#[test]
fn a_faulty_ruleset_is_an_error() {
    fails_with("position_value((n, player) -> [n + 1], 0)", "does play always end?");
    fails_with("position_value((n, player) -> n - 1, 3)", "the moves of the position 3 must be a list");
    fails_with("position_value(n -> [], 3)", "takes 1 argument, and was given 2");
    fails_with("position_value((moves = (n, p) -> [], region = n -> [n]), 3)", "must be a ruleset");
}

#[test]
fn a_position_is_a_board_as_values_or_as_forms() {
    let code = r##"
        let position = "...#..#...|...#..#.#.|####..#..#"
        let whole = domineering(position)
        let works(board) = sum(board) == whole and best(board, Left) == left_stop(whole) and
            len(replay(board, Right, [hottest])) > 0 and
            sweep(lines(board, 2..2), (order = [hottest]))[0].lines == 12
        [works(split(domineering, position)) for split in [board_of_values, board_of_forms]]"##;
    assert_eq!(output(code), "[true, true]");
}

#[test]
fn the_theory_says_why_it_has_no_answer() {
    fails_with("atomic_weight(+-1)", "has no atomic weight: it is not an infinitesimal");
    fails_with("atomic_weight({1|^5||0})", "has no atomic weight: it is not all-small");
    fails_with("nim_value(^)", "it is not a nimber");
    fails_with("uptimal_expansion(tiny(1))", "is_uptimal");
    fails_with("ordinal_sum(*, 10^30)", "--max-options");
    fails_with("ordinal_sum(1, -(10^30))", "--max-number-bits");
    fails_with("followers(10^30)", "--max-list");
    fails_with("uptimal([10^15, 1])", "--max-options");
}
