//! Builtins for finding one's own mistakes.

use crate::eval::{Context, Effect, Topic};
use crate::render::table::on_one_line;
use crate::value::{Error, FromValue, Result, Value};

pub static TOPIC: Topic = Topic { title: "Debugging", builtins: BUILTINS, ..Topic::EMPTY };

const BYTES_TRACED: usize = 2000;

builtins!(
    /// Gives its last argument, and shows it on standard error with its place. Write `trace(x)`, or
    /// `trace(label, x)`. How often a line appears, and in what order, is up to threads, `memo` and stores.
    ///
    /// > sum(trace("k", k) for k in 1..3)
    /// 6
    #[declare(effect = Effect::Traces)]
    fn trace(context: Context, label_or_value: &Value, value: Option<&Value>) -> Value {
        let label = value.map(|_| {
            <&str>::convert(label_or_value).map_or_else(|| label_or_value.abridged(200), str::to_owned)
        });
        let value = value.unwrap_or(label_or_value);
        let line = format!(
            "{}: {}{}",
            context.site.place(),
            label.map_or(String::new(), |label| label + " = "),
            value.abridged(BYTES_TRACED)
        );
        context.environment.files.host.note(&on_one_line(line));
        value.clone()
    }

    /// What kind of value it is, as errors call it.
    ///
    /// > [kind(x) for x in [1/2, *, form {0|}, on, "a", [], set([]), Left, true]]
    /// ["number", "game", "form", "loopy game", "string", "list", "set", "player", "truth value"]
    fn kind(value: &Value) -> String {
        value.bare_kind().to_owned()
    }

    /// Stops with an error that has this message.
    ///
    /// > let half(n) = if n % 2 == 0 then n/2 else fail("odd: " + show(n))
    /// > half(6)
    /// 3
    fn fail(message: &Value) -> Result<Value> {
        Err(Error::new(<&str>::convert(message).map_or_else(|| message.abridged(200), str::to_owned)))
    }
);
