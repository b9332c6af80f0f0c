//! Every syntax error as users see it.

use super::{parsed, refused};
use crate::runtime::limits::{NESTING, NUMBER_BITS};

fn snapshot(name: &str, sources: &[&str]) {
    let reports: String =
        sources.iter().map(|text| format!("{text}\n{}\n", refused(text).render(false))).collect();
    insta::assert_snapshot!(name, reports);
}

#[test]
fn brackets() {
    snapshot(
        "brackets",
        &[
            "let g = {1|{0|-1}",
            "let a = {1|0\nlet b = 2",
            "f({1|0)",
            "f({1|0}",
            "[1, 2]]",
            "(1, 2)",
            "f(1,, 2)",
            "xs[1, 2]",
            "[1; 2]",
        ],
    );
}

#[test]
fn games() {
    snapshot(
        "games",
        &[
            "{3|2|1}",
            "{5|||4||3|2||1}",
            "{1, 2}",
            "3|2",
            "+-{}",
            "form 1",
            "^^3",
            "*2.5",
            "*99999999999999999999",
            "^<0>",
        ],
    );
}

#[test]
fn two_readings() {
    snapshot(
        "two_readings",
        &[
            "x *2", "x ^2", "{2*3|0}", "{0|2^3}", "2∗3", "2*-1", "2^-3", "2* 3", "2 v", "{2 *|0}",
            "{2 * |0}", "2 * 1*", "+-1^", "*n", "* (n)", "^*n", "*2*3", "2(3)",
        ],
    );
}

#[test]
fn names() {
    snapshot(
        "names",
        &[
            "let v = 1",
            "[1 for v2 in xs]",
            "v -> 1",
            "let f(u, v) = 1",
            "let in = 1",
            "let f(param) = 1",
            "let 2x = 1",
            "let f(1) = 1",
            "(a, a) -> 1",
            "(a = 1, a = 2)",
            "(a = 1, 2)",
            "xs.0",
        ],
    );
}

#[test]
fn phrases() {
    snapshot(
        "phrases",
        &[
            "42 foo",
            "[1 2]",
            "mean g",
            "1 +",
            "1\n+ 2",
            "a < b < c",
            "1..5..2",
            "if a then b\nc",
            "if a b else c",
            "if a { b }",
            "1 + if a then b else c",
            "(let x = 1)",
            "let x\n= 1",
            "memo let x = 1",
            "memo f(x) = 1",
            "use pools",
            "for x in xs",
            "f(1, x for x in xs)",
            "f(x for x in xs, 1)",
            "{0, f(x, 1) for x in xs | 2}",
            "[x for x in xs, y in ys]",
            "[x for x in xs, if x > 0]",
            "mean {1|0}",
            "let x = 1 let y = 2",
            "0,5",
            ".5",
        ],
    );
}

#[test]
fn habits_of_other_languages() {
    snapshot(
        "habits_of_other_languages",
        &[
            "assert a = b",
            "x = 1",
            "f(x) = 1",
            "f(depth = 1)",
            "g := {1|0}",
            "a && b",
            "a || b",
            "!a",
            "1 // half",
            "2**3",
            "x => x",
            "def f(x)",
            "[a if c else b]",
            "'text'",
            "\\frac12",
            "1 ≈ 2",
            "x += 1",
            "/* why */ 1",
            "if a then b else c end",
            "[i for i from 1 to 5]",
            "2x",
            "1e5",
            "1_000",
        ],
    );
}

#[test]
fn strings() {
    snapshot(
        "strings",
        &["\"open\n1", r#"game("\{1 \mid 0\}")"#, r#"game("\tfrac12")"#, r#"game("\uparrow")"#],
    );
}

#[test]
fn input_is_unfinished_exactly_when_another_line_can_mend_it() {
    for (start, rest) in [
        ("{1|", "0}"),
        ("f(1,", "2)"),
        ("[x for x", "in xs]"),
        ("(a,", "b) -> a"),
        ("1 + # more", "2"),
        ("2 *", "3"),
        ("let", "x = 1"),
        ("let x =", "1"),
        ("x ->", "x"),
        ("if a", "then b else c"),
        ("if a then b\n", "else c"),
        ("let x = let y = 1", "in y"),
        ("assert a,", "\"why\""),
        ("row.", "size"),
        ("r\"one", "two\""),
    ] {
        assert!(refused(start).is_unfinished(), "{start}");
        assert!(parsed(&format!("{start}\n{rest}")).is_ok(), "{start}");
    }
    for text in [
        "let x", "let f(x)", "param n", "(1, 2)", "()", "\"open", "{1|0)", "{1 2", "[x *2", "1 + )", "f(a &&",
    ] {
        assert!(!refused(text).is_unfinished(), "{text}");
    }
}

#[test]
fn depth_has_a_limit() {
    let shapes: [fn(usize) -> String; 7] = [
        |n| "{".repeat(n) + &"|}".repeat(n),
        |n| "(".repeat(n) + "1" + &")".repeat(n),
        |n| "1".to_owned() + &"+1".repeat(n),
        |n| "-".repeat(n) + "1",
        |n| "x -> ".repeat(n) + "1",
        |n| "f".to_owned() + &"()".repeat(n),
        |n| format!("[1{}]", " for x in y".repeat(n)),
    ];
    for shape in shapes {
        assert!(parsed(&shape(NESTING.get() as usize)).is_ok());
        let error = refused(&shape(200_000));
        assert_eq!(error.to_string(), NESTING.message());
        let report = error.render(false);
        assert!(report.contains(&NESTING.advice()) && report.len() < 1000, "{report}");
    }
}

#[test]
fn numbers_have_a_limit() {
    assert!(parsed(&"9".repeat(30_000)).is_ok());
    assert!(parsed(&format!("{0}1.5{0}", "0".repeat(1_000_000))).is_ok());
    for text in ["9".repeat(31_000), "9".repeat(5_000_000), format!("0.{}", "3".repeat(5_000_000))] {
        assert_eq!(refused(&text).to_string(), NUMBER_BITS.message());
    }
}
