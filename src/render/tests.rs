use super::measure::spell;
use super::plot::scene;
use super::scene::{Area, Mark};
use super::{latex, slashes, terminal};
use crate::Session;
use crate::engine::testing::{forms, games, seeded};
use crate::engine::{Form, Player};
use crate::syntax::read_game;
use crate::value::Settings;
use crate::value::{GameThermograph, Value};
use proptest::prelude::*;
use std::sync::Arc;

fn value(code: &str) -> Value {
    Session::new().evaluate(code).unwrap().into_inner()
}

fn graph(code: &str) -> Arc<GameThermograph> {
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

fn marks(subject: &Value, settings: &Value) -> Vec<Mark> {
    let Value::Record(settings) = settings else { panic!("settings are a record") };
    scene(subject, Settings(Some(settings), 1)).unwrap().marks
}

/// Whether no two texts overlap, and no wall, scaffold or move runs through one.
fn is_legible(marks: &[Mark]) -> bool {
    let texts: Vec<Area> =
        marks.iter().filter(|mark| matches!(mark, Mark::Text(..))).map(Mark::area).collect();
    let is_struck = |text: Area| {
        marks.iter().any(|mark| match mark {
            Mark::Line(points, pen) if pen.width > 1.0 || pen.dashes.is_some() => {
                points.array_windows().any(|&[a, b]| text.is_crossed(a, b))
            }
            _ => false,
        })
    };
    let is_alone =
        |index: usize| texts[..index].iter().all(|other| !other.grown(-0.01).overlaps(texts[index]));
    (0..texts.len()).all(|index| is_alone(index) && !is_struck(texts[index]))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_corner_is_labelled_legibly(games in prop::collection::vec(games(3), 1..4), scaffolds: bool) {
        let graphs: Value = games.iter().map(|&game| GameThermograph::new(game, None)).collect();
        let marks = marks(&graphs, &Value::record([("scaffolds", scaffolds.into()), ("title", "Games".into())]));
        prop_assert!(is_legible(&marks));
        let says = |text: String| {
            marks.iter().any(|mark| matches!(mark, Mark::Text(.., label, _) if label.text.replace('−', "-") == text))
        };
        let is_crowded = marks.iter().any(|mark| matches!(mark, Mark::Text(.., label, _) if label.text.contains("no room")));
        prop_assume!(!is_crowded);
        for (game, player) in games.iter().flat_map(|game| Player::BOTH.map(|player| (game, player))) {
            for corner in game.thermograph().wall(player).corners().iter().filter(|c| !c.t.is_negative()) {
                prop_assert!(says(corner.t.to_string()) && says(corner.value.to_string()));
            }
        }
    }

    #[test]
    fn trees_are_legible(form in forms(3)) {
        prop_assert!(is_legible(&marks(&form.into(), &Value::record([("title", "A tree".into())]))));
    }

    #[test]
    fn latex_and_slashes_read_back(form in prop_oneof![forms(3), games(4).prop_map(Form::from)]) {
        prop_assert_eq!(read_game(&latex::latex(&form.into())), Ok(form.value()));
        prop_assert_eq!(read_game(&slashes::slash_notation(form)), Ok(form.value()));
    }
}
