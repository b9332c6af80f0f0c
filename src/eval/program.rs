//! Turning a script, and the files that it uses, into actions to carry out.

use super::bundled;
use super::code::{Global, Routine};
use super::files::{self, Files};
use super::resolve::{Resolver, Scope, function_parts};
use crate::runtime::deeper;
use crate::syntax::ast::{Binding, Expr, Name, Statement, StatementKind};
use crate::syntax::{self, Source, Span};
use crate::value::{Error, Result, Symbol};
use rustc_hash::FxHashMap;
use std::path::PathBuf;

pub enum Action {
    Define(&'static Global, &'static Routine),
    Assert {
        condition: &'static Routine,
        message: Option<&'static Routine>,
    },
    Print(&'static Routine),
    /// Makes names visible to later input, once they have their values.
    Publish(Vec<&'static Global>),
}

pub struct Planner<'a> {
    files: &'a Files,
    library: &'a Scope,
    overrides: &'a [(String, Expr)],
    /// The `param`s that the script and its files declare.
    pub params: Vec<&'static str>,
    pub actions: Vec<Action>,
    modules: FxHashMap<PathBuf, Scope>,
    /// The files whose `use` is being followed, outermost first.
    using: Vec<(PathBuf, &'static str)>,
}

/// What one source can see, and what it has bound so far.
struct Unit<'a> {
    own: Scope,
    /// Functions defined one after another see each other, so that they can be mutually recursive.
    neighbours: Scope,
    earlier: &'a Scope,
    is_main: bool,
}

fn new_global(name: &Name) -> &'static Global {
    Global::new(Symbol::new(&name.text).text(), Some(name.span), None)
}

fn as_function(statement: &Statement) -> Option<&Binding> {
    if let StatementKind::Let(binding) = &statement.kind {
        function_parts(binding).map(|_| binding)
    } else {
        None
    }
}

impl<'a> Planner<'a> {
    pub fn new(files: &'a Files, library: &'a Scope, overrides: &'a [(String, Expr)]) -> Planner<'a> {
        let (params, actions, using) = (Vec::new(), Vec::new(), Vec::new());
        Planner { files, library, overrides, params, actions, modules: FxHashMap::default(), using }
    }

    /// Plans the main source, which also sees the names in `earlier`.
    pub fn plan(&mut self, source: &'static Source, earlier: &Scope) -> Result<()> {
        self.using.extend(
            source.path.as_deref().map(|path| (self.files.host.identify(path), source.name.as_str())),
        );
        self.unit(source, earlier, true).map(drop)
    }

    fn unit(&mut self, source: &'static Source, earlier: &Scope, is_main: bool) -> Result<Scope> {
        let statements = syntax::parse(source)?;
        let mut unit = Unit { own: Scope::default(), neighbours: Scope::default(), earlier, is_main };
        for group in statements.chunk_by(|a, b| as_function(a).is_some() && as_function(b).is_some()) {
            match group.iter().map(as_function).collect::<Option<Vec<&Binding>>>() {
                Some(functions) => self.functions(&mut unit, &functions)?,
                None => self.statement(&mut unit, &group[0])?,
            }
        }
        Ok(unit.own)
    }

    fn functions(&mut self, unit: &mut Unit, bindings: &[&Binding]) -> Result<()> {
        let globals: Vec<&'static Global> =
            bindings.iter().map(|binding| new_global(&binding.name)).collect();
        unit.neighbours = globals.iter().rev().map(|&global| (global.name, global)).collect();
        for (binding, &global) in bindings.iter().zip(&globals) {
            unit.own.insert(global.name, global);
            let routine =
                Resolver::statement(&self.scopes(unit), |resolver| resolver.binding(binding, false))?;
            self.actions.push(Action::Define(global, routine));
        }
        unit.neighbours.clear();
        self.publish(unit, globals);
        Ok(())
    }

    fn statement(&mut self, unit: &mut Unit, statement: &Statement) -> Result<()> {
        match &statement.kind {
            StatementKind::Let(binding) => self.define(unit, &binding.name, &binding.value)?,
            StatementKind::Param { name, default } => {
                self.params.push(Symbol::new(&name.text).text());
                let given = self.overrides.iter().rfind(|given| given.0 == name.text);
                self.define(unit, name, given.map_or(default, |given| &given.1))?;
            }
            StatementKind::Use { path, path_span } => {
                let names = self.module(path, *path_span)?;
                self.publish(unit, names.into_values().filter(|global| is_public(global.name)).collect());
            }
            StatementKind::Assert { condition, message } => {
                let condition = self.resolve(unit, condition)?;
                let message = message.as_ref().map(|message| self.resolve(unit, message)).transpose()?;
                self.actions.push(Action::Assert { condition, message });
            }
            StatementKind::Expr(expr) => {
                let routine =
                    Resolver::statement(&self.scopes(unit), |resolver| resolver.whole_statement(expr))?;
                self.actions.extend(unit.is_main.then_some(Action::Print(routine)));
            }
        }
        Ok(())
    }

    fn scopes<'s>(&'s self, unit: &'s Unit) -> [&'s Scope; 4] {
        [&unit.own, &unit.neighbours, unit.earlier, self.library]
    }

    fn resolve(&self, unit: &Unit, expr: &Expr) -> Result<&'static Routine> {
        Resolver::statement(&self.scopes(unit), |resolver| resolver.expr(expr))
    }

    fn define(&mut self, unit: &mut Unit, name: &Name, value: &Expr) -> Result<()> {
        let global = new_global(name);
        self.actions.push(Action::Define(global, self.resolve(unit, value)?));
        self.publish(unit, vec![global]);
        Ok(())
    }

    fn publish(&mut self, unit: &mut Unit, globals: Vec<&'static Global>) {
        unit.own.extend(globals.iter().map(|&global| (global.name, global)));
        self.actions.extend(unit.is_main.then_some(Action::Publish(globals)));
    }

    /// Plans a used file, once however often it is used, and gives its names.
    fn module(&mut self, written: &str, span: Span) -> Result<Scope> {
        let path = bundled::locate(written, span.source).unwrap_or_else(|| files::locate(written, span));
        let key = self.files.host.identify(&path);
        if let Some(start) = self.using.iter().position(|open| open.0 == key) {
            let cycle: Vec<&str> =
                self.using[start..].iter().chain([&self.using[start]]).map(|open| open.1).collect();
            let error = Error::new(format!("these files use each other in a cycle: {}", cycle.join(" -> ")));
            return Err(error.help("move what they share into a file of its own").at(span));
        }
        if let Some(names) = self.modules.get(&key) {
            return Ok(names.clone());
        }
        let source = self.files.script(&path).map_err(|error| error.at(span))?;
        self.using.push((key.clone(), &source.name));
        let names = deeper(|| self.unit(source, &Scope::default(), false))
            .map_err(|error| error.amend(|diagnostic| diagnostic.label(span, "used here")))?;
        self.using.pop();
        self.modules.insert(key, names.clone());
        Ok(names)
    }
}

/// A name that begins with an underscore stays within its file.
pub fn is_public(name: &str) -> bool {
    !name.starts_with('_')
}
