//! The names that all code can see: builtins, and the scripts that build on them.

use super::code::Global;
use super::disk::Disk;
use super::program::is_public;
use super::resolve::Scope;
use super::{Builtin, Environment, Interpreter, docs};
use crate::runtime::Runtime;
use crate::syntax::Source;
use crate::value::{FromValue, Function, Value};
use std::sync::Arc;

/// A section of the reference.
pub struct Topic {
    pub title: &'static str,
    pub constants: &'static [Constant],
    pub builtins: &'static [Builtin],
    /// The name and text of a file of the standard library. It sees every builtin, and the files of earlier topics.
    pub script: Option<(&'static str, &'static str)>,
    pub restorers: &'static [Restorer],
}

impl Topic {
    pub const EMPTY: Topic = Topic { title: "", constants: &[], builtins: &[], script: None, restorers: &[] };
}

pub struct Constant {
    pub name: &'static str,
    pub doc: &'static str,
    pub make: fn() -> Value,
}

/// The word of a recipe, and what makes its value again; `None` if the ingredients are not of that recipe.
pub type Restorer = (&'static str, fn(&[Value]) -> Option<Value>);

#[derive(Default)]
pub struct Library {
    pub(super) topics: &'static [&'static Topic],
    pub(super) scope: Scope,
    /// The scripts' names that begin with `_`.
    private: Scope,
    overloads: Vec<&'static Builtin>,
}

impl Library {
    pub fn load(topics: &'static [&'static Topic]) -> Library {
        let builtins = topics.iter().flat_map(|topic| topic.builtins);
        let (overloads, builtins): (Vec<&Builtin>, Vec<&Builtin>) = builtins.partition(|b| b.is_overload);
        Runtime::serial().enter(|| {
            let natives = builtins.into_iter().map(|builtin| (builtin.name, Function::new(builtin).into()));
            let constants = topics.iter().flat_map(|topic| topic.constants).map(|c| (c.name, (c.make)()));
            let globals =
                natives.chain(constants).map(|(name, value)| (name, Global::new(name, None, Some(value))));
            let library = Library { topics, scope: globals.collect(), private: Scope::default(), overloads };
            topics.iter().filter_map(|topic| topic.script).fold(library, Library::with_script)
        })
    }

    /// Its builtins and constants, with this script in place of its own.
    pub fn with_other_script(&self, script: (&'static str, &'static str)) -> Library {
        let natives =
            self.scope.iter().filter(|entry| entry.1.span.is_none()).map(|(&name, &global)| (name, global));
        let library = Library {
            topics: self.topics,
            scope: natives.collect(),
            private: Scope::default(),
            overloads: self.overloads.clone(),
        };
        Runtime::serial().enter(|| library.with_script(script))
    }

    fn with_script(mut self, (name, text): (&'static str, &'static str)) -> Library {
        let mut interpreter = Interpreter::new(Environment::new(None, Arc::new(Disk)));
        let program = interpreter.prepare_against(&self.scope, Source::new(name, text, None), &[]);
        if let Err(error) = program.and_then(|program| interpreter.run(program, |_| Ok(()))) {
            panic!("the standard library is broken:\n{}", error.render(false));
        }
        for (name, global) in interpreter.into_scope() {
            if is_public(name) { &mut self.scope } else { &mut self.private }.insert(name, global);
        }
        self
    }

    pub fn get(&self, name: &str) -> Option<&'static Value> {
        self.scope.get(name)?.value.get()
    }

    /// A private function of a script, which does part of a builtin's work.
    pub fn helper(&self, name: &str) -> &'static Function {
        let value = self.private.get(name).and_then(|global| global.value.get());
        value.and_then(FromValue::convert).expect("the library's script defines it")
    }

    /// Every name with its value, in the order of the reference.
    pub fn definitions(&self) -> Vec<(&'static str, &'static Value)> {
        let mut globals: Vec<&Global> = self.scope.values().copied().collect();
        let file_of =
            |name: &str| self.topics.iter().position(|t| t.script.is_some_and(|file| file.0 == name));
        globals.sort_by_key(|global| {
            (global.span.map(|span| (file_of(&span.source.name), span.start)), global.name)
        });
        globals.into_iter().filter_map(|global| Some((global.name, global.value.get()?))).collect()
    }

    pub(super) fn overloads_of<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'static Builtin> + 'a {
        self.overloads.iter().copied().filter(move |overload| overload.name == name)
    }

    /// How often the results of this name have been corrected.
    pub fn revision(&self, name: &str) -> u32 {
        let Some(global) = self.scope.get(name) else { return 0 };
        let own = match global.value.get() {
            Some(Value::Function(function)) if global.span.is_none() => {
                function.as_builtin().map_or(0, |b| b.revision)
            }
            _ => docs::revision_of(global),
        };
        own + self.overloads_of(name).map(|overload| overload.revision).sum::<u32>()
    }

    /// The value that has this recipe.
    pub fn restore(&self, word: &str, ingredients: &[Value]) -> Option<Value> {
        let mut restorers = self.topics.iter().flat_map(|topic| topic.restorers);
        restorers.find(|restorer| restorer.0 == word)?.1(ingredients)
    }
}
