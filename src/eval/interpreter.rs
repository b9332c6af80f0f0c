//! A set of bindings, and running scripts against it.

mod pieces;

use super::builtins::{self, Topic};
use super::code::{Code, Global, Op, Routine, leak};
use super::error::catching;
use super::files::Files;
use super::function::Closure;
use super::machine::{Frame, Slots, compare};
use super::program::{Planner, Step, is_public};
use super::resolve::Scope;
use super::{Context, Function, Result, Symbol, Value, docs};
use crate::runtime::deeper;
use crate::syntax::ast::Expr;
use crate::syntax::{Diagnostic, Source, Span};

pub struct Interpreter {
    topics: Vec<&'static Topic>,
    library: Scope,
    bindings: Scope,
    files: &'static Files,
}

/// A script whose names are all resolved. It has not begun to run.
pub struct Program {
    steps: Vec<Step>,
    /// The `param`s that it declares.
    pub params: Vec<&'static str>,
}

impl Interpreter {
    /// Loads the builtins and the standard library, with `more` topics from the layers above.
    pub fn new(more: &[&'static Topic]) -> Interpreter {
        let topics: Vec<&'static Topic> = builtins::TOPICS.iter().chain(more).copied().collect();
        let natives =
            topics.iter().flat_map(|topic| topic.builtins).map(|b| (b.name, Function::Builtin(b).into()));
        let constants = builtins::CONSTANTS.iter().map(|constant| (constant.name, constant.value.clone()));
        let library =
            natives.chain(constants).map(|(name, value)| (name, Global::new(name, None, Some(value))));
        let (library, bindings, files) = (library.collect(), Scope::default(), leak(Files::default()));
        let mut interpreter = Interpreter { topics: topics.clone(), library, bindings, files };
        for (name, text) in topics.iter().filter_map(|topic| topic.script) {
            let loaded = interpreter.prepare(Source::new(name, text, None), &[]);
            if let Err(error) = loaded.and_then(|program| interpreter.run(program, |_| Ok(()))) {
                panic!("the standard library is broken:\n{}", error.render(false));
            }
            interpreter.library.extend(interpreter.bindings.drain().filter(|binding| is_public(binding.0)));
        }
        interpreter
    }

    pub fn files(&self) -> &'static Files {
        self.files
    }

    /// Parses and resolves a script, with `overrides` in place of the defaults of its `param`s.
    pub fn prepare(
        &self,
        source: &'static Source,
        overrides: &[(String, Expr)],
    ) -> std::result::Result<Program, Diagnostic> {
        let mut planner = Planner::new(self.files, &self.library, overrides);
        catching(|| planner.plan(source, &self.bindings))
            .map_err(|e| e.into_diagnostic(Span::whole(source)))?;
        Ok(Program { steps: planner.steps, params: planner.params })
    }

    /// Runs a program, handing `print` the value of each top-level expression.
    ///
    /// An error, from `print` too, ends the run and keeps the bindings made before it.
    pub fn run(
        &mut self,
        program: Program,
        mut print: impl FnMut(Value) -> Result<()>,
    ) -> std::result::Result<(), Diagnostic> {
        for step in program.steps {
            match self.files.store() {
                Some(store) => {
                    store.statement(matches!(step, Step::Define(..)), || self.step(step, &mut print))?
                }
                None => self.step(step, &mut print)?,
            }
        }
        Ok(())
    }

    fn step(
        &mut self,
        step: Step,
        print: &mut impl FnMut(Value) -> Result<()>,
    ) -> std::result::Result<(), Diagnostic> {
        match step {
            Step::Define(global, routine) => self.within(routine, |frame| {
                let value = frame.evaluate(&routine.body)?;
                global.value.get_or_init(|| value);
                Ok(())
            }),
            Step::Print(routine) => self.within(routine, |frame| print(frame.evaluate(&routine.body)?)),
            Step::Assert { condition, message } => self.assert(condition, message),
            Step::Publish(globals) => {
                self.bindings.extend(globals.into_iter().map(|global| (global.name, global)));
                Ok(())
            }
        }
    }

    fn within<T>(
        &self,
        routine: &'static Routine,
        work: impl FnOnce(&mut Frame) -> Result<T>,
    ) -> std::result::Result<T, Diagnostic> {
        let repeats = self.files.store().is_some().into();
        let context = Context { depth: 0, repeats, site: &routine.span, files: self.files };
        let mut frame = Frame { closure: &Closure::new(routine, Vec::new()), slots: Slots::new(), context };
        catching(|| deeper(|| work(&mut frame))).map_err(|error| error.into_diagnostic(routine.span))
    }

    fn assert(
        &self,
        condition: &'static Routine,
        message: Option<&'static Routine>,
    ) -> std::result::Result<(), Diagnostic> {
        let Some(failure) = self.within(condition, |frame| find_failure(frame, &condition.body))? else {
            return Ok(());
        };
        let explain =
            |routine: &'static Routine| self.within(routine, |f| Ok(f.evaluate(&routine.body)?.plain_text()));
        Err(message.map(explain).transpose()?.into_iter().fold(failure, Diagnostic::help))
    }

    /// Binds a name, as `let` would.
    pub fn bind(&mut self, name: &str, value: Value) {
        let name = Symbol::new(name).text();
        self.bindings.insert(name, Global::new(name, None, Some(value)));
    }

    pub fn lookup(&self, name: &str) -> Option<&'static Value> {
        self.bindings.get(name).or_else(|| self.library.get(name))?.value.get()
    }

    /// What the user has bound, by name.
    pub fn bindings(&self) -> Vec<(&'static str, &'static Value)> {
        let mut bindings: Vec<_> =
            self.bindings.values().filter_map(|g| Some((g.name, g.value.get()?))).collect();
        bindings.sort_by_key(|binding| binding.0);
        bindings
    }

    /// The documentation of every builtin and library name, topic by topic.
    pub fn reference(&self) -> Vec<docs::Entry> {
        docs::reference(&self.topics, &self.library)
    }

    /// The `##` comment on one of the user's own bindings.
    pub fn binding_doc(&self, name: &str) -> Option<docs::Entry> {
        self.bindings.get(name).map(|global| docs::entry_of(global, "Your definitions"))
    }
}

/// Evaluates an assertion, and says which part of it is false and what its sides were.
fn find_failure(frame: &mut Frame, code: &'static Code) -> Result<Option<Diagnostic>> {
    let failure = || Diagnostic::new(code.span, "assertion failed");
    match code.op {
        Op::Deeper(inner) => deeper(|| find_failure(frame, inner)),
        Op::And(a, b) => {
            find_failure(frame, a)?.map_or_else(|| find_failure(frame, b), |found| Ok(Some(found)))
        }
        Op::Compare(comparison, a, b) | Op::CompareAge { comparison, sides: [a, b], .. } => {
            let (x, y) = (frame.evaluate(a)?, frame.evaluate(b)?);
            let side = |value: &Value| format!("this is {}", value.abridged(200));
            Ok((!compare(comparison, &x, &y, code.span)?)
                .then(|| failure().label(a.span, side(&x)).label(b.span, side(&y))))
        }
        _ => Ok((!frame.condition(code)?).then(|| failure().label(code.span, "this is false"))),
    }
}
