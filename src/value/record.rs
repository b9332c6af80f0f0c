//! Records, and the interned names of their fields.

use super::Value;
use crate::runtime::deeper;
use crate::runtime::heap::traced;
use parking_lot::Mutex;
use rustc_hash::FxHashSet;
use std::sync::LazyLock;

/// An interned name, which compares by address.
#[derive(Clone, Copy)]
pub struct Symbol(&'static &'static str);

impl Symbol {
    pub fn new(name: &str) -> Symbol {
        static NAMES: LazyLock<Mutex<rustc_hash::FxHashMap<&str, Symbol>>> = LazyLock::new(Mutex::default);
        let mut names = NAMES.lock();
        names.get(name).copied().unwrap_or_else(|| {
            let symbol = Symbol(Box::leak(Box::new(&*name.to_owned().leak())));
            names.insert(symbol.text(), symbol);
            symbol
        })
    }

    pub fn text(self) -> &'static str {
        self.0
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Symbol) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Symbol {}

impl std::hash::Hash for Symbol {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

/// Fields in the order in which they were written; no name occurs twice.
pub struct Record {
    names: &'static [Symbol],
    values: Vec<Value>,
}

impl Record {
    /// Interns a list of field names. This takes a lock, so hot code keeps the result.
    pub fn layout<'a>(names: impl IntoIterator<Item = &'a str>) -> &'static [Symbol] {
        static LAYOUTS: LazyLock<Mutex<FxHashSet<&[Symbol]>>> = LazyLock::new(Mutex::default);
        let names: Vec<Symbol> = names.into_iter().map(Symbol::new).collect();
        let mut layouts = LAYOUTS.lock();
        layouts.get(&names[..]).copied().unwrap_or_else(|| {
            let layout = &*names.leak();
            layouts.insert(layout);
            layout
        })
    }

    pub fn new(names: &'static [Symbol], values: Vec<Value>) -> Record {
        debug_assert_eq!(names.len(), values.len());
        Record { names, values }
    }

    #[inline]
    pub fn names(&self) -> &'static [Symbol] {
        self.names
    }

    #[inline]
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    pub fn fields(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        self.names.iter().map(|name| name.text()).zip(&self.values)
    }

    #[inline]
    pub fn field(&self, name: Symbol) -> Option<&Value> {
        self.names.iter().position(|&own| own == name).map(|index| &self.values[index])
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.fields().find(|field| field.0 == name).map(|field| field.1)
    }
}

traced!(Record { values } and not { names });

impl Drop for Record {
    fn drop(&mut self) {
        deeper(|| self.values.clear());
    }
}
