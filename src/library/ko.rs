//! Builtins on forms with kos, and on boards that hold them.

use crate::engine::ko::{Convention, KoGraph, KoThermograph, KoWall};
use crate::engine::{Form, Game, Player, Rational};
use crate::eval::Topic;
use crate::play::ko::{KoBoard, Part, Unsolved};
use crate::value::ko::{KoThermographValue, KoValue, fractions_are_no_game};
use crate::value::{Error, FromValue, Result, Value};

pub static TOPIC: Topic = Topic {
    title: "Kos",
    builtins: BUILTINS,
    restorers: &[("ko", KoValue::restore), ("ko_thermograph", KoThermographValue::restore)],
    ..Topic::EMPTY
};

/// A short game, or a form that keeps its graph.
pub enum KoOrShort {
    Short(Form),
    Ko(KoValue),
}

impl FromValue<'_> for KoOrShort {
    const EXPECTED: &'static str = "a short game or a form with kos";

    fn convert(value: &Value) -> Option<KoOrShort> {
        value.as_object().cloned().map(KoOrShort::Ko).or_else(|| Form::convert(value).map(KoOrShort::Short))
    }

    fn mismatch(value: &Value, what: &str) -> Error {
        Error::new(format!("{what} must be {}, and is {}", Self::EXPECTED, value.describe()))
            .help("a ko is written after `form`, as in `form a{1|{a|0}}`, or comes from `go(diagram)`")
    }
}

impl KoOrShort {
    fn under(self, convention: Convention) -> Value {
        match self {
            KoOrShort::Short(form) => form.into(),
            KoOrShort::Ko(ko) => ko.under(convention).into(),
        }
    }
}

/// A form with kos, or its thermograph.
struct Measured<'a>(&'a KoValue);

impl<'a> FromValue<'a> for Measured<'a> {
    const EXPECTED: &'static str = <&KoValue>::EXPECTED;

    fn convert(value: &'a Value) -> Option<Measured<'a>> {
        value.as_object().or_else(|| Some(&value.as_object::<KoThermographValue>()?.subject)).map(Measured)
    }
}

builtins!(
    /// A form with kos, where `player` is komaster: that player may retake a ko at once, but must then go on
    /// until it is closed or answered. A short game stays as it is.
    ///
    /// > [mean(komaster(form a{15|{a|c{{14|c}|-12}}}, player)) for player in [Left, Right]]
    /// [14, 33/4]
    #[declare(revision = 1)]
    fn komaster(g: KoOrShort, player: Player) -> Value {
        g.under(Convention::Komaster(player))
    }

    /// A form with kos, where nobody may retake a ko at once. A short game stays as it is.
    ///
    /// > temperature(no_threats(form a{15|{a|c{{14|c}|-12}}}))
    /// 1
    #[declare(revision = 1)]
    fn no_threats(g: KoOrShort) -> Value {
        g.under(Convention::NoThreats)
    }

    /// Whether the mean depends on who is komaster, or on there being no threats.
    ///
    /// > [is_hyperactive(form a{1|{a|0}}), is_hyperactive(form a{15|{a|c{{14|c}|-12}}})]
    /// [false, true]
    #[declare(revision = 1)]
    fn is_hyperactive(g: KoOrShort) -> Result<bool> {
        let KoOrShort::Ko(ko) = g else { return Ok(false) };
        let [a, b, c] = Convention::ALL
            .map(|one| ko.figure_under(one, "mean", |own| own.mean.clone(), Rational::to_string));
        let (a, b, c) = (a?, b?, c?);
        Ok(a != b || b != c)
    }

    /// A form with kos has one under each convention. Unless `komaster` or `no_threats` names one, all
    /// three must agree. The leaves of a `form` may be any rationals, such as the count of a ko.
    ///
    /// > [mean(form a{1|{a|0}}), mean(form {{13/3|3}|1})]
    /// [2/3, 7/3]
    #[declare(is_overload = true)]
    fn mean(g: Measured) -> Result<Rational> {
        g.0.figure("mean", |own| own.mean.clone(), Rational::to_string)
    }

    /// For a form with kos, it is the least t from which both walls stay at the mean. Unless a convention is
    /// named, all three must agree.
    ///
    /// > temperature(form a{1|{a|0}})
    /// 1/3
    #[declare(is_overload = true)]
    fn temperature(g: Measured) -> Result<Rational> {
        g.0.figure("temperature", |own| own.temperature.clone(), Rational::to_string)
    }

    /// A ko's walls nearly always depend on the convention, so name one. If the conventions or the rules on
    /// long cycles differ only below temperature 0, the thermograph begins there.
    ///
    /// > mean(thermograph(no_threats(form a{1|{a|0}})))
    /// 2/3
    #[declare(is_overload = true)]
    fn thermograph(g: &KoValue) -> Result<Value> {
        KoThermographValue::new(g).map(Value::object)
    }

    /// With kos, a slope can be any integer.
    ///
    /// > wall(no_threats(form a{1|{a|0}}), Right)
    ///   t  value  slope
    ///  -1     -2      2
    /// 1/3    2/3      0
    #[declare(is_overload = true)]
    fn wall(g: Measured, player: Player) -> Result<Value> {
        let corners = |wall: &KoWall| {
            let corners: Vec<String> =
                wall.corners().iter().map(|p| format!("{} at t = {}", p.value, p.t)).collect();
            corners.join(", ")
        };
        let wall = g.0.drawn_figure("wall", |own: &KoThermograph| own.wall(player).clone(), corners)?;
        Ok(wall.corners().iter().map(|corner| Value::record(super::temperature::fields_of(corner))).collect())
    }

    /// With kos, t can be any rational from -1 up.
    ///
    /// > wall_at(komaster(form a{1|{a|0}}, Left), Right, 1/5)
    /// 4/5
    #[declare(is_overload = true)]
    fn wall_at(g: Measured, player: Player, t: Rational) -> Result<Rational> {
        if t < (-1).into() {
            return Err(
                Error::new(format!("this thermograph begins at temperature -1, above {t}")).in_argument(2)
            );
        }
        g.0.figure("wall", |own| own.wall(player).at(&t), Rational::to_string)
    }

    /// A form with kos, or a Go form, is loopy if a ko or a longer cycle can matter in it.
    ///
    /// > [is_loopy(go("XXOO|XO.O|XXOO")), is_loopy(go("XXXO|X..O|XXXO"))]
    /// [true, false]
    #[declare(is_overload = true)]
    fn is_loopy(g: &KoValue) -> Result<bool> {
        g.is_loopy().map_err(|error| error.in_argument(0))
    }

    /// A form with kos has a value only if no ko can matter in it.
    ///
    /// > canonical(position_form(go, "XXXO|X..O|XXXO"))
    /// {1|*}
    #[declare(is_overload = true)]
    fn canonical(g: &KoValue) -> Result<Game> {
        g.short().map_err(|error| error.in_argument(0))
    }

    /// The options of a form with kos keep their graphs, and its convention.
    ///
    /// > left_options(form a{{1|a}|0})
    /// [form a{1|{a|0}}]
    #[declare(is_overload = true)]
    fn left_options(g: &KoValue) -> Result<Vec<Value>> {
        g.options(Player::Left)
    }

    /// The options of a form with kos keep their graphs, and its convention.
    ///
    /// > right_options(form a{1|{a|0}})
    /// [form a{{1|a}|0}]
    #[declare(is_overload = true)]
    fn right_options(g: &KoValue) -> Result<Vec<Value>> {
        g.options(Player::Right)
    }

    /// On a board with kos a player may pass, a ko may not be retaken at once, and the other parts are the
    /// threats. It is an error if the score depends on who wins an endless repetition.
    ///
    /// > [best([form a{10|{a|-10}}], Right), best([form a{10|{a|-10}}, {{30|0}|0}], Right)]
    /// [-10, 10]
    #[declare(is_overload = true)]
    fn best(board: Vec<KoOrShort>, first: Player) -> Result<Rational> {
        solve(&board, first, |board| board.best())
    }

    /// On a board with kos it is the player whom the best score favours. A score of 0 is lost by the first
    /// player to pass, other than under a ko ban.
    ///
    /// > winner([form a{10|{a|-10}}, {{30|0}|0}], Right)
    /// Left
    #[declare(is_overload = true)]
    fn winner(board: Vec<KoOrShort>, first: Player) -> Result<Player> {
        solve(&board, first, |board| board.winner())
    }

    /// On a board with kos the move may be `"pass"`, with no `index` or `part`. In a Go form it is a point's name.
    ///
    /// > best_move([form a{10|{a|-10}}, +-3], Left)
    /// (index = 0, part = form a{10|{a|-10}}, move = 10, score = 7)
    #[declare(is_overload = true)]
    fn best_move(board: Vec<KoOrShort>, mover: Player) -> Result<Value> {
        let (score, choice) = solve(&board, mover, |board| board.best_move())?;
        let Some((index, place)) = choice else {
            return Ok(Value::record([("move", "pass".into()), ("score", score.into())]));
        };
        let (part, made) = match &board[index] {
            KoOrShort::Short(form) => ((*form).into(), form.options(mover)[place].into()),
            KoOrShort::Ko(ko) => (ko.clone().into(), ko.name_of_move(mover, place)?),
        };
        Ok(Value::record([("index", index.into()), ("part", part), ("move", made), ("score", score.into())]))
    }
);

/// Asks a question of a board with kos.
pub(super) fn solve<T>(
    board: &[KoOrShort],
    first: Player,
    question: impl FnOnce(&KoBoard) -> std::result::Result<T, Unsolved>,
) -> Result<T> {
    let graphs: Vec<std::cell::OnceCell<KoGraph>> = board.iter().map(|_| Default::default()).collect();
    let parts = board.iter().zip(&graphs).map(|(part, graph)| match part {
        KoOrShort::Short(form) => Ok(Part::from(graph.get_or_init(|| (*form).into()))),
        KoOrShort::Ko(KoValue { convention: Some(_), .. }) => {
            let error =
                Error::new("a part of a board cannot have a convention: its threats are the other parts");
            Err(error.help("leave out `komaster` and `no_threats`").in_argument(0))
        }
        KoOrShort::Ko(ko) if ko.has_fractions() => Err(fractions_are_no_game().in_argument(0)),
        KoOrShort::Ko(ko)
            if ko.lost_threats
                && board.len() > 1
                && let Some(position) = ko.position() =>
        {
            let place = position.place();
            Err(Error::new(format!(
                "the ko{place} is fought with threats, which the values beside it have lost"
            ))
            .help("`board_of_forms(go, position)` keeps the threats, and so does `best(position, Left)`")
            .in_argument(0))
        }
        KoOrShort::Ko(ko) => Ok(Part { banned: ko.banned_move(first), ..Part::from(&ko.game()?.graph) }),
    });
    let parts: Vec<Part> = parts.collect::<Result<_>>()?;
    if parts.iter().filter(|part| part.banned.is_some()).count() > 1 {
        return Err(Error::new("only one ko can be banned at a time, and this board has more").in_argument(0));
    }
    question(&KoBoard::new(&parts, first)).map_err(|unsolved| unsolved_error(unsolved).in_argument(0))
}

pub(super) fn unsolved_error(unsolved: Unsolved) -> Error {
    match unsolved {
        Unsolved::Repetition(scores) => {
            let [lower, upper] =
                scores.map(|score| score.map_or("unbounded".to_owned(), |score| score.to_string()));
            Error::new(format!(
                "a repetition decides the result: the score is {lower} if endless play is Right's win, \
                     and {upper} if it is Left's"
            ))
            .help("the ko ban does not stop this cycle, so it is for a superko rule to settle")
        }
        Unsolved::TooLarge(states) => {
            Error::new(format!("this ko fight is too large: it has more than {states} states"))
                .help("leave out parts that are far colder than the ko and hold no threat")
        }
    }
}
