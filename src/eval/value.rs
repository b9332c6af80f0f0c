//! The values of the language.

use super::function::Closure;
use super::{Function, Lazy, List, Record, Symbol};
use crate::engine::{Dyadic, Form, Game, Player, Rational, Thermograph};
use crate::play::{Seat, Turn};
use crate::runtime::{descend, limits};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// `==` and `Hash` here tell apart forms of equal value, as `memo` and `distinct` must.
/// The language's own `==` is [`Value::equals`].
#[derive(Clone)]
// With a one-byte tag, values move in unaligned pieces, which stalls the processor.
#[repr(u64)]
pub enum Value {
    Bool(bool),
    Number(Rational),
    /// Never a number: convert with `into`.
    Game(Game),
    /// Never canonical: convert with `into`.
    Form(Form),
    Player(Player),
    Text(Arc<String>),
    List(Arc<List>),
    Record(Arc<Record>),
    Function(Function),
    Thermograph(Arc<Graph>),
    Part(Arc<Turn>, Seat),
    Turn(Arc<Turn>),
    /// The preference `search`.
    Search,
    /// What `option_by` gives: a preference among a part's options.
    OptionBy(Arc<List>),
    /// A comprehension not yet run. Only builtins that take [`super::Items`] ever see one.
    Stream(Arc<Closure>),
    /// In a shard, stands in for a result that other shards have yet to save. No result holds one.
    Awaited,
}

/// A thermograph, with what it was drawn from, so that its scaffolds can be drawn too.
pub struct Graph {
    pub thermograph: Thermograph,
    pub game: Game,
    /// The depth of a truncation.
    pub depth: Option<u64>,
}

impl Graph {
    pub fn new(game: Game, depth: Option<u64>) -> Graph {
        Graph {
            thermograph: depth.map_or_else(|| game.thermograph(), |depth| game.truncated(depth)),
            game,
            depth,
        }
    }

    /// A player's options, each with its taxed wall. The scaffold is the best of these walls.
    pub fn taxed_options(&self, player: Player) -> Vec<(Game, crate::engine::Wall)> {
        let options = match self.depth {
            Some(_) if self.game.is_number() => Vec::new(),
            Some(0) => vec![Game::number(self.game.stop(player))],
            None if self.game.is_integer() => Vec::new(),
            _ => self.game.options(player),
        };
        let below = self.depth.map(|depth| depth.saturating_sub(1));
        options
            .into_iter()
            .map(|option| (option, Graph::new(option, below).thermograph.taxed(player)))
            .collect()
    }
}

impl Value {
    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
        let (names, values): (Vec<&str>, Vec<Value>) = fields.into_iter().unzip();
        Value::with_layout(Record::layout(names), values)
    }

    pub fn with_layout(names: &'static [Symbol], values: Vec<Value>) -> Value {
        Value::Record(Arc::new(Record::new(names, values)))
    }

    pub fn lazy(list: impl Lazy) -> Value {
        Value::List(Arc::new(List::Lazy(Box::new(list))))
    }

    /// The value as a game, if it is a game, a form or a dyadic number.
    #[inline]
    pub fn as_game(&self) -> Option<Game> {
        match self {
            Value::Game(game) => Some(*game),
            Value::Number(number) => number.to_dyadic().map(Game::number),
            Value::Form(form) => Some(form.value()),
            _ => None,
        }
    }

    /// The value as a number, if it is one or is a form of one.
    pub fn as_number(&self) -> Option<Rational> {
        match self {
            Value::Number(number) => Some(number.clone()),
            Value::Form(form) => form.value().as_number().map(Rational::from),
            _ => None,
        }
    }

    /// What to call this kind of value in a message.
    pub fn kind(&self) -> &'static str {
        match self {
            Value::Bool(_) => "a truth value",
            Value::Number(_) => "a number",
            Value::Game(_) => "a game",
            Value::Form(_) => "a form",
            Value::Player(_) => "a player",
            Value::Text(_) => "a string",
            Value::List(_) | Value::Stream(_) => "a list",
            Value::Record(_) => "a record",
            Value::Function(_) => "a function",
            Value::Thermograph(_) => "a thermograph",
            Value::Part(..) => "a part of a board",
            Value::Turn(_) => "a turn",
            Value::Search | Value::OptionBy(_) => "a preference",
            Value::Awaited => "a result to come",
        }
    }

    /// Equality, with `leaves` deciding it for all but lists and records.
    pub(super) fn matches(&self, other: &Value, leaves: fn(&Value, &Value) -> bool) -> bool {
        match (self, other) {
            (Value::List(a), Value::List(b)) | (Value::OptionBy(a), Value::OptionBy(b)) => {
                let same_recipe =
                    || matches!((&**a, &**b), (List::Lazy(a), List::Lazy(b)) if a.recipe() == b.recipe());
                let same_items = || a.iter().zip(b.iter()).all(|(a, b)| a.matches(&b, leaves));
                Arc::ptr_eq(a, b) || (a.len() == b.len() && descend(|| same_recipe() || same_items()))
            }
            (Value::Record(a), Value::Record(b)) => {
                let mut fields = a.names().iter().zip(a.values());
                let agrees =
                    |(&name, a): (&Symbol, &Value)| b.field(name).is_some_and(|b| a.matches(b, leaves));
                Arc::ptr_eq(a, b) || (a.names().len() == b.names().len() && descend(|| fields.all(agrees)))
            }
            _ => leaves(self, other),
        }
    }

    #[inline]
    fn is_same_leaf(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::Number(a), Value::Number(b)) => a == b,
            (Value::Game(a), Value::Game(b)) => a == b,
            (Value::Form(a), Value::Form(b)) => a == b,
            (Value::Player(a), Value::Player(b)) => a == b,
            (Value::Text(a), Value::Text(b)) => a == b,
            (Value::Function(a), Value::Function(b)) => a.identity() == b.identity(),
            (Value::Thermograph(a), Value::Thermograph(b)) => (a.game, a.depth) == (b.game, b.depth),
            (Value::Part(a, i), Value::Part(b, j)) => Arc::ptr_eq(a, b) && a.index(*i) == b.index(*j),
            (Value::Turn(a), Value::Turn(b)) => Arc::ptr_eq(a, b),
            (Value::Search, Value::Search) => true,
            _ => false,
        }
    }
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Value) -> bool {
        match self {
            Value::List(_) | Value::Record(_) | Value::OptionBy(_) => {
                self.matches(other, Value::is_same_leaf)
            }
            _ => self.is_same_leaf(other),
        }
    }
}

impl Eq for Value {}

/// Enough of a list to hash it well, without reading all of a lazy one.
const ITEMS_HASHED: u64 = 256;

impl Hash for Value {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Value::Bool(truth) => truth.hash(state),
            Value::Number(number) => number.hash(state),
            Value::Game(game) => game.hash(state),
            Value::Form(form) => form.hash(state),
            Value::Player(player) => player.hash(state),
            Value::Text(text) => text.hash(state),
            Value::List(list) | Value::OptionBy(list) => descend(|| {
                list.len().hash(state);
                let stride = list.len().div_ceil(ITEMS_HASHED).max(1);
                (0..list.len()).step_by(stride as usize).for_each(|index| list.get(index).hash(state));
            }),
            Value::Record(record) => descend(|| {
                // A sum, since records that differ only in the order of their fields can be equal.
                let hash_of = |field| std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, field);
                record
                    .names()
                    .iter()
                    .zip(record.values())
                    .map(hash_of)
                    .fold(0, u64::wrapping_add)
                    .hash(state);
            }),
            Value::Function(function) => function.identity().hash(state),
            Value::Thermograph(graph) => (graph.game, graph.depth).hash(state),
            Value::Part(turn, _) | Value::Turn(turn) => Arc::as_ptr(turn).hash(state),
            Value::Search | Value::Stream(_) | Value::Awaited => {}
        }
    }
}

macro_rules! into_value {
    ($($name:ident: $type:ty => $value:expr,)*) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from($name: $type) -> Value {
                $value
            }
        }
    )*};
}

into_value! {
    truth: bool => Value::Bool(truth),
    number: Rational => Value::Number(number),
    number: Dyadic => Value::Number(number.into()),
    integer: i64 => Value::Number(integer.into()),
    count: u64 => Value::Number(i64::try_from(count).map_or_else(|_| big(count), Rational::from)),
    count: u32 => i64::from(count).into(),
    count: usize => (count as u64).into(),
    game: Game => game.as_number().map_or(Value::Game(game), Value::from),
    form: Form => if let Form::Canonical(game) = form { game.into() } else { Value::Form(form) },
    player: Player => Value::Player(player),
    text: &str => text.to_owned().into(),
    graph: Graph => Value::Thermograph(Arc::new(graph)),
    function: Function => Value::Function(function),
}

fn big(count: u64) -> Rational {
    num_rational::BigRational::from_integer(count.into()).into()
}

impl From<String> for Value {
    fn from(text: String) -> Value {
        limits::TEXT_LENGTH.check(text.len() as u64);
        Value::Text(Arc::new(text))
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        limits::LIST_LENGTH.check(items.len() as u64);
        Value::List(Arc::new(List::Held(items.into_iter().map(Into::into).collect())))
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Value {
        let most = usize::try_from(limits::LIST_LENGTH.get()).unwrap_or(usize::MAX).saturating_add(1);
        let mut held: Vec<Value> = Vec::new();
        for item in items.into_iter().take(most) {
            held.push(item.into());
        }
        held.into()
    }
}
