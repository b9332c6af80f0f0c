//! Sets, dictionaries, slices, patterns, text, and the means to find one's own mistakes.

use crate::common::{error, finish, miai, output, run};
use std::fs;

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let mut session = miai::Session::new();
    for (code, expected) in cases {
        let found = session.run(code).unwrap_or_else(|error| error.render(false));
        assert_eq!(found.trim_end(), *expected, "{code}");
    }
}

#[track_caller]
fn check_errors(cases: &[(&str, &str)]) {
    for (code, expected) in cases {
        let report = miai::Session::new().run(code).unwrap_err().render(false);
        assert!(report.contains(expected), "{code}\n{report}");
    }
}

#[test]
fn sets_print_in_an_order_of_their_values_and_read_back() {
    let items = r#"[600, "b", form {0|}, *, -1/3, [2], (y = 1, x = 2), (x = 1, y = 9), true, set([1]), dict([]), 7, Left, form {|0}, "a"]"#;
    let printed = r#"set([true, -1/3, 7, 600, *, Left, "a", "b", [2], (x = 1, y = 9), (y = 1, x = 2), form {|0}, form {0|}, set([1]), dict([])])"#;
    check(&[
        (&format!("set({items})"), printed),
        (&format!("set(reverse({items}))"), printed),
        (&format!("{printed} == set({items})"), "true"),
    ]);
}

#[test]
fn sets_and_dictionaries_go_wherever_a_list_does() {
    check(&[
        ("let s = set([3, 1, 700]); let d = dict([[2, \"x\"], [0, \"y\"]])", ""),
        (
            "[min(s), max(s), sum(s), last(s), len(s), min(remove(s, 700)), index_of(s, 3), product(s)]",
            "[1, 700, 704, 700, 3, 1, 1, 2100]",
        ),
        (
            "[sort(s), reverse(s), take(s, 2), drop(s, 2), join(s, \"-\")]",
            r#"[[1, 3, 700], [700, 3, 1], [1, 3], [700], "1-3-700"]"#,
        ),
        (
            "[max_by(d, pair -> pair[1]), min(d), last(d), take(d, 1), enumerate(d)[1]]",
            r#"[[0, "y"], [0, "y"], [2, "x"], [[0, "y"]], [1, [2, "x"]]]"#,
        ),
        ("[{set([0, *])|0}, best(set([+-1, +-3]), Left), len(subsets(s, 2))]", "[^*, 2, 3]"),
        ("position_value((s, player) -> set(remove(s, x) for x in s), set(1..3))", "*"),
        ("shrink(set([40, 9, 100]), s -> sum(s) < 5)", "set([5])"),
        ("shrink(dict([[7, 30], [8, 2]]), d -> all(n < 4 for n in values(d)))", "dict([[0, 4]])"),
    ]);
}

#[test]
fn updates_share_what_they_can() {
    // Copying would take 10^10 steps or more.
    check(&[
        ("len(fold(1..150000, [], (xs, k) -> [k] + xs + [k]))", "300000"),
        ("sum(fold(0..149999, [0] * 150000, (xs, k) -> replace_at(xs, k, 2)))", "300000"),
        ("fold(1..150000, [0] * 150002, (xs, k) -> drop(xs, 1))", "[0, 0]"),
        ("len(fold(1..150000, set([]), (s, k) -> insert(s, -k)))", "150000"),
        ("let text = \"↑.\" * 10^6; count(text[k] == \".\" and len(text) > 0 for k in 0..99999)", "50000"),
        ("len(distinct((a = a, b = b) for a in 1..400 for b in 1..400))", "160000"),
    ]);
}

#[test]
fn slices_strings_and_numbers() {
    check(&[
        (
            "[(1..10^15)[5..7], [1, 2][2..1], \"abc\"[[1, 2]], drop(\"abc\", 3), take(\"a↑c\", 2), 2 * \"ab\", [] * 10^12]",
            r#"[[6, 7, 8], [], "bc", "", "a↑", "abab", []]"#,
        ),
        (
            "[[1] < [1, 0], [[2], 1] > [[1, 5]], [*] <> [0], [true, 1] < [true, 2]]",
            "[true, true, true, true]",
        ),
        (
            "[gcd(0, 0), gcd(-2^63, 0), quotient(7, -2), quotient(7/2, 1/2), bit_and(-1, 2^70), bit_xor(-1, 5)]",
            "[0, 9223372036854775808, -4, 7, 1180591620717411303424, -6]",
        ),
        (
            "[decimal(-1/1000, 2), decimal(5/2, 0), decimal(999/1000, 2), decimal(1/20, 1)]",
            r#"["0.00", "3", "1.00", "0.1"]"#,
        ),
        ("let n = 2; f\"{n}: {\"a\"} {[\"a\"]} {{{ {n|0} }}}\"", r#"2: a ["a"] {{2|0}}"#),
        (
            "let _ = 4; let [_, [a, _]] = [1, [2, 3]]; [_, a, [_ + b for _ in [1] for [_, b] in [[7, 8]]]]",
            "[4, 2, [9]]",
        ),
    ]);
}

#[test]
fn mistakes_get_hints() {
    check_errors(&[
        ("1 in [1]", "contains(xs, x)"),
        ("[1][-1]", "last(xs)"),
        ("[1, 2][1..2]", "there is no item 2 in a list of 2"),
        ("[1, 2][0:1]", "xs[1..3]"),
        ("dict([])[\"k\"]", "no key \"k\""),
        ("dict([[1]])", "must be a pair"),
        ("let [a, b] = [1, 2, 3]", "takes a list of 2, and [1, 2, 3] has 3"),
        ("[a for a, a in []]", "are called `a`"),
        ("set([1]) + [2]", "insert(s, x)"),
        ("f\"{1:.2f}\"", "decimal(x, 2)"),
        ("f\"{}\"", "nothing between these braces"),
        ("f\"a}\"", "write `}}`"),
        ("f\"{1\"", "never closed"),
        ("[1] < [\"a\"]", "cannot compare"),
        ("\"ab\" * 10^12", "--max-text"),
        ("true & false", "write `and`"),
        ("{1Miny(2)|-1}", "put a `+` before `Miny`"),
        ("temperature{4|0}", "write `temperature({...})`"),
        ("a{1 + a|}", "only as a whole option"),
        ("hunt(s -> s, n -> false, 1, (shrunk = false))", "did you mean `shrink`?"),
    ]);
}

#[test]
fn an_error_shows_the_values_that_led_to_it() {
    check_errors(&[
        ("assert all(a * b < 6 for a in 1..3 for b in 1..3)", "the first item that fails has a = 2, b = 3"),
        ("assert all(a * b < 6 for a in 1..3 for b in 1..3)", "this is 6"),
        (
            "let f(n, xs) = if n == 0 then 1/n else f(n - 1, xs); f(3, 1..100)",
            "(3 times), last with n = 0, xs = [1, 2,",
        ),
    ]);
    let traced = run(&["-e", "\n1 + trace(\"\\u{1b}x\", 2)"]);
    assert_eq!((traced.out.as_str(), traced.err.as_str()), ("3\n", "-e:2: \\u{1b}x = 2\n"));
}

#[test]
fn a_file_can_be_used_under_a_name() {
    let code = "use \"<miai>/lib/pools.miai\" as all_pools; let pools = 1";
    assert_eq!(
        output(&format!("{code}; [len(all_pools.pools.steps), pools, len(fields(all_pools))]")),
        "[5, 1, 4]"
    );
    assert!(error(&format!("{code}; if false then all_pools.rule else 0")).contains("did you mean `rules`?"));
}

#[test]
fn the_command_line_says_what_it_takes_a_file_for() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("x.cgs"), "g := {0|*};\ng.CanonicalForm").unwrap();
    fs::write(folder.path().join("y.cgs"), "1 + 1").unwrap();
    let run = |file: &str| finish(miai().current_dir(folder.path()).args(["run", file]));
    assert!(run("x.cgs").err.contains("is CGScript") && run("x.cgs").err.contains("docs/cgsuite.md"));
    assert_eq!(run("y.cgs").out, "2\n");
    assert!(
        run("cooling.miai").err.contains("the study that comes with miai") && run("cooling").err.is_empty()
    );
}

#[test]
fn options_that_are_names_give_what_any_others_do() {
    let code = "let games = [random_game(seed) for seed in 1..30] + [1/2, form {0, -1|}, on]
                count({a, b|c} == {[a, b]|[c]} for a in games for b in games for c in games)";
    assert_eq!(crate::common::output(code), "35937");
}
