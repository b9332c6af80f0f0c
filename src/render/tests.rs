use super::measure::spell;
use super::terminal;
use crate::Session;
use crate::eval::{Graph, Value};
use std::sync::Arc;

fn value(code: &str) -> Value {
    let mut session = Session::new();
    session.run(&format!("let it = {code}")).unwrap();
    session.interpreter.lookup("it").unwrap().clone()
}

fn graph(code: &str) -> Arc<Graph> {
    let Value::Thermograph(graph) = value(code) else { panic!("{code} is no thermograph") };
    graph
}

#[test]
fn thermographs_in_the_terminal() {
    let games = ["{10|{8|0}}", "{{2|{1|0}}|{1/2|0}}", "^", "3/8", "5", "{2 ^ 100|{1 + 1/2 ^ 70|1}}"];
    let drawn = games.map(|g| {
        format!("{g}\n{}\n", terminal::thermograph(&graph(&format!("thermograph({g})")), 80, false))
    });
    insta::assert_snapshot!(
        drawn.join("\n") + &terminal::thermograph(&graph("truncated({4|0}, 0)"), 80, true)
    );
}

#[test]
fn a_drawing_fits_the_terminal_or_says_what_it_left_out() {
    let stairs = "let stairs(n) = if n == 0 then 0 else {3 ^ n | -stairs(n - 1)} in stairs(200)";
    for game in ["{3 ^ 500|{1/2 ^ 99|-7 ^ 300}}", "(2^200 / 3 - 1/3) / 2^200", stairs] {
        for width in [0, 40, 41, 57, 80, 300] {
            let drawn = terminal::thermograph(&graph(&format!("thermograph({game})")), width, true);
            assert!(drawn.lines().all(|line| line.chars().count() <= width.max(40)), "{width}\n{drawn}");
            assert!(drawn.lines().count() <= 40, "{drawn}");
            assert!(width > 80 || drawn.ends_with("lists every corner"), "{drawn}");
        }
    }
}

#[test]
fn a_label_is_the_number_that_it_stands_for() {
    let short = [
        "15/8",
        "-1/2^70",
        "1+1/2^70",
        "-3-5/2^99",
        "2^100-1",
        "-10^30+7",
        "3*2^80+1/4",
        "2^99-1/2-1/2^72",
        "1/10^40",
    ];
    for code in
        short.into_iter().chain(["3^90/2^70", "-7^50", "1/(2^80 + 1)", "5/(3 * 2^70)", "-10^6 - 1/3^20"])
    {
        let number = value(code).as_number().unwrap();
        let label = spell(number.clone());
        assert!(value(&label).as_number() == Some(number), "{code} is not {label}");
        assert!(label == code || !short.contains(&code), "{code} became {label}");
    }
}
