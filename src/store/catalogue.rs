//! The names by which the library's functions stand in keys.
//!
//! A library function stands in a key by its name and revision. The first release spelt out its text instead.
//! So a name of that release, until it is revised, stands as the text that it had then, which is kept in
//! scripts/released. Either way, editing the function changes no key.

use crate::eval::{Builtin, Library};
use crate::value::{FromValue, Function, Value};
use std::fmt::Write;
use std::sync::OnceLock;

const RELEASED: (&str, &str) = ("std/released.miai", include_str!("../../scripts/released/std.miai"));

/// A function of the library. One inside a list, as in a rule, is named by its place: `sentestrat[0]`.
pub struct Member {
    pub name: String,
    pub revision: u32,
    pub current: Option<&'static Function>,
    released: Option<&'static Function>,
}

impl Member {
    pub fn as_released(&self) -> Option<&'static Function> {
        self.released.filter(|_| self.revision == 0)
    }
}

/// It loads only the scripts that a key reaches: loading them all takes as long as reading hundreds of chunks.
#[derive(Clone, Copy)]
pub struct Catalogue {
    current: &'static Library,
    released: &'static Library,
}

impl Catalogue {
    /// A process has one library.
    pub fn of(current: &'static Library) -> Catalogue {
        static AS_RELEASED: OnceLock<Library> = OnceLock::new();
        Catalogue { current, released: AS_RELEASED.get_or_init(|| current.with_other_script(RELEASED)) }
    }

    /// The first name of a function, whether it is current or released.
    pub fn member(self, function: &Function) -> Option<Member> {
        let is_it = |_: &str, other: &Function| other.address() == function.address();
        let as_builtin = function.as_builtin().and_then(|own| Some((own.name, self.current.get(own.name)?)));
        // A script sees only earlier ones, so the first to name a function is loaded if the function exists.
        let scripted = [self.current, self.released].into_iter().flat_map(Library::loaded_definitions);
        let mut place = String::new();
        let mut definitions = as_builtin.into_iter().chain(scripted);
        let (name, _) = definitions.find(|(_, value)| find(value, &mut place, &is_it).is_some())?;
        let [current, released] = [self.current, self.released]
            .map(|library| find(library.get(name)?, &mut String::new(), &|other, _| other == place));
        Some(Member {
            name: format!("{name}{place}"),
            revision: self.current.revision(name),
            current,
            released,
        })
    }

    pub fn function_of(self, builtin: &Builtin) -> &'static Function {
        self.current.get(builtin.name).and_then(FromValue::convert).expect("every builtin is in the library")
    }
}

/// The first function in a value that passes a test, which is also given its place. It is left added to `place`.
fn find<'a>(
    value: &'a Value,
    place: &mut String,
    is_it: &impl Fn(&str, &Function) -> bool,
) -> Option<&'a Function> {
    let mut within = |step: std::fmt::Arguments, item: &'a Value| {
        let outer = place.len();
        place.write_fmt(step).ok()?;
        find(item, place, is_it).or_else(|| {
            place.truncate(outer);
            None
        })
    };
    match value {
        Value::List(items) | Value::OptionBy(items) => items
            .as_slice()?
            .iter()
            .enumerate()
            .find_map(|(index, item)| within(format_args!("[{index}]"), item)),
        Value::Record(record) => {
            record.fields().find_map(|(field, item)| within(format_args!(".{field}"), item))
        }
        Value::Function(function) => is_it(place, function).then_some(function),
        _ => None,
    }
}
