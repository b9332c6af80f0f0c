//! A set of bindings, and running scripts against it.

mod pieces;

use super::assertion::find_failure;
use super::code::{Global, Routine};
use super::function::Closure;
use super::machine::Frame;
use super::program::{Action, Planner};
use super::resolve::Scope;
use super::{Context, Environment, docs};
use crate::runtime::deeper;
use crate::syntax::ast::Expr;
use crate::syntax::{Diagnostic, Source, Span};
use crate::value::{Result, Symbol, Value, catching};

pub struct Interpreter {
    bindings: Scope,
    pub environment: &'static Environment,
}

/// A script whose names are all resolved. It has not begun to run.
pub struct Program {
    actions: Vec<Action>,
    /// The `param`s that it declares.
    pub params: Vec<&'static str>,
    /// The errors that it will meet if it comes to them.
    pub doubts: Vec<Diagnostic>,
}

impl Interpreter {
    pub fn new(environment: &'static Environment) -> Interpreter {
        Interpreter { bindings: Scope::default(), environment }
    }

    pub(super) fn into_scope(self) -> Scope {
        self.bindings
    }

    /// Parses and resolves a script, with `overrides` in place of the defaults of its `param`s.
    pub fn prepare(
        &self,
        source: &'static Source,
        overrides: &[(String, Expr)],
    ) -> std::result::Result<Program, Diagnostic> {
        self.prepare_against(&self.environment.library().scope, source, overrides)
    }

    pub(super) fn prepare_against(
        &self,
        library: &Scope,
        source: &'static Source,
        overrides: &[(String, Expr)],
    ) -> std::result::Result<Program, Diagnostic> {
        let mut planner = Planner::new(&self.environment.files, library, overrides);
        catching(|| planner.plan(source, &self.bindings))
            .map_err(|e| e.into_diagnostic(Span::whole(source)))?;
        Ok(Program { actions: planner.actions, params: planner.params, doubts: planner.doubts })
    }

    /// Runs a program, handing `print` the value of each top-level expression.
    ///
    /// An error, from `print` too, ends the run and keeps the bindings made before it.
    pub fn run(
        &mut self,
        program: Program,
        mut print: impl FnMut(Value) -> Result<()>,
    ) -> std::result::Result<(), Diagnostic> {
        for action in &program.actions {
            match self.environment.steps() {
                Some(steps) => steps
                    .run_statement(matches!(action, Action::Define(..) | Action::Unpack(..)), &mut || {
                        self.perform(action, &mut print)
                    })?,
                None => self.perform(action, &mut print)?,
            }
        }
        Ok(())
    }

    fn perform(
        &mut self,
        action: &Action,
        print: &mut impl FnMut(Value) -> Result<()>,
    ) -> std::result::Result<(), Diagnostic> {
        match *action {
            Action::Define(global, routine) => self.within(routine, |frame| {
                let value = frame.evaluate(routine.body)?;
                global.value.get_or_init(|| value);
                Ok(())
            }),
            Action::Unpack(ref globals, routine) => self.within(routine, |frame| {
                let values =
                    frame.evaluate(routine.body)?.to_list().expect("the routine lists the names' values");
                for (global, value) in globals.iter().zip(values.iter()) {
                    global.value.get_or_init(|| value);
                }
                Ok(())
            }),
            Action::Print(routine) => self.within(routine, |frame| print(frame.evaluate(routine.body)?)),
            Action::Assert { condition, message } => self.assert(condition, message),
            Action::Publish { ref globals, .. } => {
                self.bindings.extend(globals.iter().map(|&global| (global.name, global)));
                Ok(())
            }
        }
    }

    fn within<T>(
        &self,
        routine: &'static Routine,
        work: impl FnOnce(&mut Frame) -> Result<T>,
    ) -> std::result::Result<T, Diagnostic> {
        let (context, myself) =
            (Context::new(self.environment, &routine.span), &Closure::function(routine, Vec::new(), false));
        let mut frame = Frame::new(myself, myself.closure(), context);
        catching(|| deeper(|| work(&mut frame))).map_err(|error| error.into_diagnostic(routine.span))
    }

    fn assert(
        &self,
        condition: &'static Routine,
        message: Option<&'static Routine>,
    ) -> std::result::Result<(), Diagnostic> {
        let Some(failure) = self.within(condition, |frame| find_failure(frame, condition.body))? else {
            return Ok(());
        };
        let explain =
            |routine: &'static Routine| self.within(routine, |f| Ok(f.evaluate(routine.body)?.plain_text()));
        Err(message.map(explain).transpose()?.into_iter().fold(failure, Diagnostic::help))
    }

    /// Binds a name, as `let` would.
    pub fn bind(&mut self, name: &str, value: Value) {
        let name = Symbol::new(name).text();
        self.bindings.insert(name, Global::new(name, None, Some(value)));
    }

    pub fn lookup(&self, name: &str) -> Option<&'static Value> {
        self.binding(name).or_else(|| self.environment.library().get(name))
    }

    /// What the user has bound to this name.
    pub fn binding(&self, name: &str) -> Option<&'static Value> {
        self.bindings.get(name)?.value.get()
    }

    /// What the user has bound, by name.
    pub fn bindings(&self) -> Vec<(&'static str, &'static Value)> {
        let mut bindings: Vec<_> =
            self.bindings.values().filter_map(|g| Some((g.name, g.value.get()?))).collect();
        bindings.sort_by_key(|binding| binding.0);
        bindings
    }

    /// The `##` comment on one of the user's own bindings.
    pub fn binding_doc(&self, name: &str) -> Option<docs::Entry> {
        self.bindings.get(name).map(|global| docs::entry_of(global, "Your definitions"))
    }
}
