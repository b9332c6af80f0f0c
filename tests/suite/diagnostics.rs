//! Errors as the command line shows them, and input as people bring it. Syntax errors are in src/syntax/tests.

use crate::common::{Run, error, finish, miai, output};

fn snapshot(name: &str, codes: &[&str]) {
    let reports: String = codes.iter().map(|code| format!("{code}\n{}\n", error(code))).collect();
    insta::assert_snapshot!(name, reports);
}

/// Runs main.miai in a folder that holds these files.
fn run_with(files: &[(&str, &[u8])]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    finish(miai().current_dir(folder.path()).args(["run", "main.miai"]))
}

#[test]
fn a_syntax_error_stops_the_script_before_it_prints() {
    for (code, said) in [
        ("1; let g = {1|{0|-1}", ":1:12]"),
        ("1; {3|2|1}", "write `{3|{2|1}}` or `{{3|2}|1}`"),
        ("1; 42 foo", "nothing joins `foo` to the `42`"),
    ] {
        let run = run_with(&[("main.miai", code.as_bytes())]);
        assert!(run.status == Some(1) && run.out.is_empty() && run.err.contains(said), "{run:?}");
    }
}

#[test]
fn dyadics() {
    snapshot("dyadics", &["{1/3|0}", "0.1 + *", "cool({4|0}, 2/3)"]);
}

#[test]
fn misspellings() {
    snapshot(
        "misspellings",
        &[
            "temprature(+-1)",
            "let pool = [+-1]; len(pol)",
            "(costly = 1).costy",
            "thermograph(+-1).temp",
            "score([+-1], Left, [(part, turn) -> part.temprature])",
        ],
    );
}

#[test]
fn methods_of_cgsuite() {
    snapshot(
        "methods_of_cgsuite",
        &[
            "{4|0}.Cool(1)",
            "{4|0}.LeftIncentives",
            "{4|0}.CanonicalForm",
            "{4|0}.Thermograph",
            "thermograph({4|0}).Plot()",
            "game.grid.Domineering(\"..|..\")",
            "[1, 2].Length",
        ],
    );
}

#[test]
fn names_from_elsewhere() {
    snapshot(
        "names_from_elsewhere",
        &["star", "Nim(3)", "print(1)", "True", "quit", "let sizes = 1..3; size"],
    );
}

#[test]
fn only_a_game_within_itself_is_called_loopy() {
    for code in ["let g = g + {1|0}", "let g = {1|0} + g", "let h = {g|0}", "(let g = 1 in g); {g|0}"] {
        assert!(error(code).contains("unknown name `g`"), "{code}");
    }
}

#[test]
fn wrong_arguments() {
    snapshot(
        "wrong_arguments",
        &[
            "cool(1, {4|0})",
            "cool({4|0})",
            "temperature([{4|0}])",
            "best({4|0}, Left)",
            "best([{4|0}], \"Left\")",
            "heat(10^9, 1, g -> false)",
        ],
    );
}

#[test]
fn the_advice_on_heating_gives_the_same_value() {
    let code =
        "all(heat(g, t, x -> false) == norton(g, t + 1) for g in born_by(2) + [7, {9|-5/2}] for t in 0..3)";
    assert_eq!(output(code), "true");
}

#[test]
fn assertions() {
    snapshot(
        "assertions",
        &["assert {1|0} + {1|0} == 2 - *", "assert 1 < 2 and ^ <= *, \"up is small\"", "assert is_number(*)"],
    );
}

#[test]
fn loopy_games() {
    let cycle = "position_form((stones, player) -> [1 - stones], 0)";
    snapshot("loopy_games", &["temperature(on)", "pass", "Off", "let g = {1|{g|0}}", "{1|ko}", cycle]);
}

#[test]
fn the_standard_library_shows_no_frames() {
    snapshot(
        "standard_library",
        &[
            "chill(\"a\")",
            "sort_by([1, *], abs)",
            "score([+-1], Left, [for_player])",
            "let f(x) = warm(x)\nf(Left)",
            "let share(n) = 1/n\nmax_by([1, 0], k -> share(k))",
        ],
    );
}

#[test]
fn an_error_in_a_rule_shows_its_calls_across_files() {
    let rules = "let ratio(a, b) = a / b\nlet greedy = (part, turn) -> ratio(part.temperature, part.mean)";
    let main = "use \"rules.miai\"\nsweep(lines([{4|0}, +-2], 2..2), (mine = [greedy]))";
    insta::assert_snapshot!(
        run_with(&[("rules.miai", rules.as_bytes()), ("main.miai", main.as_bytes())]).err
    );
}

#[test]
fn pictures_that_cannot_be_drawn() {
    snapshot(
        "pictures",
        &[
            "svg([+-1, +-2])",
            "svg([thermograph(k) for k in 1..13])",
            "svg(thermograph(+-1), (scaffold = true))",
            "svg(+-1, (scaffolds = true))",
            "svg([(rule = \"a\", total = 1)], (columns = [\"totl\"]))",
            "svg([(rule = \"a\")])",
            "plot(+-1, \"tree.png\")",
        ],
    );
}

#[test]
fn an_error_in_a_pool_names_its_line() {
    let report = |pool: &str| {
        run_with(&[("pool.txt", pool.as_bytes()), ("main.miai", b"read_games(\"pool.txt\")")]).err
    };
    insta::assert_snapshot!(
        report("# Threats\r\n\r\n{10|{8|0}}\r\n{5|{4/3|0}}\r\n") + &report("# Nothing yet\n")
    );
}

/// The same text, as editors and word processors leave it.
fn untidy(clean: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let texts = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(' ', "\t"),
        clean.replace(' ', "\u{a0}"),
        clean.replace('-', "−"),
        clean.replace("(\"", "(“").replace("\")", "”)"),
        clean.replace(']', ",]").replace('}', ",}").replace(')', ",)"),
        clean.trim_end().to_owned(),
    ];
    let utf16 =
        [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| windows.encode_utf16().flat_map(bytes).collect());
    texts.into_iter().map(String::into_bytes).chain(utf16).collect()
}

#[test]
fn an_untidy_script_gives_the_clean_result() {
    let clean = "# A pool\nlet pool = [{10 | {8 | -2}},\n  +-15/8, game(\"{3 || 2 | -1}\")]\n\
                 let less(g, t) = cool(g, t) - 1\n[(g = less(g, 1), mean = mean(g)) for g in pool]\n";
    let expected = run_with(&[("main.miai", clean.as_bytes())]);
    assert!(expected.status == Some(0) && expected.out.contains("{-1/8|-15/8}"), "{expected:?}");
    for script in untidy(clean) {
        assert_eq!(run_with(&[("main.miai", &script)]), expected, "{}", String::from_utf8_lossy(&script));
    }
}

#[test]
fn an_untidy_pool_gives_the_clean_result() {
    for pool in untidy("# A pool\n{10 | {8 | -2}} # a threat\n\n+-15/8,\n -1/2\n") {
        let run = run_with(&[("pool.txt", &pool), ("main.miai", b"read_games(\"pool.txt\")")]);
        assert_eq!(run.out, "[{10|{8|-2}}, +-15/8, -1/2]\n", "{pool:?}\n{}", run.err);
    }
}

#[test]
fn values_that_are_easy_to_get_wrong() {
    for (code, value) in [
        ("{6/8|7/8}", "13/16"),
        ("{0,1/8|1/4,3/8,3/4}", "3/16"),
        ("{0,*,-1|-1,{1|-2},{2|0}}", "{0,*|-1}"),
        ("-{^|*} == {*|v}", "true"),
        ("sort([92/47, 9/4, 41/23])", "[41/23, 92/47, 9/4]"),
        (r#"game(r"\{10 \mid \{8 \mid 0\}\}")"#, "{10|{8|0}}"),
        (
            r#"[game(r"\pm\frac{15}{8}"), game(r"\frac18"), game(r"\uparrow"), game(r"\ast")]"#,
            "[+-15/8, 1/8, ^, *]",
        ),
    ] {
        assert_eq!(output(code), value, "{code}");
    }
}
