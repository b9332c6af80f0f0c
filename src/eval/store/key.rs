//! A digest of all that decides a step: its values, the text of its code, and whatever that code names.

use super::chunk::{Step, VERSION, sha256};
use super::encode::{Encoder, Nodes, Operand, encode};
use super::{Store, absolute};
use crate::eval::code::{Clause, Code, Op, Routine};
use crate::eval::files::locate;
use crate::eval::function::Closure;
use crate::eval::{Context, Error, Function, List, Result, Value};
use crate::runtime::deeper;
use crate::syntax::Span;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Weak};

/// A list this long stands in a key as its digest, since many steps tend to share it.
const LONG_LIST: u64 = 64;

/// By address, which a weak reference keeps any other list from taking. `None` if the list is not data.
#[derive(Default)]
pub struct Digests(Mutex<FxHashMap<usize, Digest>>);

type Digest = (Weak<List>, Option<String>);

impl Digests {
    fn of(&self, list: &Arc<List>) -> Option<String> {
        let address = Arc::as_ptr(list).addr();
        if let Some(known) = self.0.lock().get(&address) {
            return known.1.clone();
        }
        let digest = encode(&Value::List(list.clone())).map(|text| sha256(&text));
        self.0.lock().insert(address, (Arc::downgrade(list), digest.clone()));
        digest
    }
}

struct Key<'a> {
    store: &'a Store,
    site: Span,
    nodes: Nodes,
    /// Each function's number, by address. Numbering them ends cycles, and keeps what `==` can tell apart.
    functions: FxHashMap<usize, usize>,
    reads_files: bool,
    /// Where the code lies, which decides what a relative path in it means.
    folders: BTreeSet<PathBuf>,
}

impl Store {
    /// The step of this kind on these inputs.
    pub(super) fn step(&'static self, context: Context, kind: &str, inputs: &[Value]) -> Result<Step> {
        let (nodes, functions, folders) = Default::default();
        let mut key = Key { store: self, site: *context.site, nodes, functions, reads_files: false, folders };
        key.note_folder(*context.site);
        let whole = key.node(kind, inputs)?;
        for folder in key.folders.iter().filter(|_| key.reads_files) {
            key.nodes.add(format!("folder {:?}", folder.as_os_str().as_encoded_bytes()));
        }
        let digest = sha256(&format!("{VERSION}\n{}", key.nodes.finish(&whole)));
        Ok(Step::new(self, context, &digest, key.reads_files))
    }
}

impl Encoder for Key<'_> {
    type Error = Error;

    fn nodes(&mut self) -> &mut Nodes {
        &mut self.nodes
    }

    fn abridged(&mut self, list: &Arc<List>) -> Option<Operand> {
        (list.len() >= LONG_LIST).then(|| self.store.digests.of(list))?
    }

    fn other(&mut self, value: &Value) -> Result<Operand> {
        match value {
            Value::Function(Function::Builtin(builtin)) => Ok(self.builtin(builtin.name)),
            Value::Function(Function::Closure(closure)) | Value::Stream(closure) => self.closure(closure),
            Value::Search => Ok(self.builtin("search")),
            Value::OptionBy(preferences) => self.node("option_by", &preferences.items()),
            // The parts and turns of a board in play never come this far out.
            _ => Err(self.store.wait_for_input(self.site)),
        }
    }
}

impl Key<'_> {
    fn builtin(&mut self, name: &str) -> Operand {
        self.reads_files |= name == "read_games";
        format!("builtin:{name}")
    }

    fn note_folder(&mut self, span: Span) {
        self.folders.insert(absolute(&locate(".", span)));
    }

    fn closure(&mut self, closure: &Arc<Closure>) -> Result<Operand> {
        let count = self.functions.len();
        let number = *self.functions.entry(Arc::as_ptr(closure).addr()).or_insert(count);
        if number == count {
            self.note_folder(closure.routine.span);
            let mut head = format!("function {number} {}", self.nodes.text(closure.routine.span.text()));
            deeper(|| {
                self.routine(closure.routine, &mut head)?;
                self.node(&head, &closure.captured)
            })?;
        }
        Ok(format!("function:{number}"))
    }

    fn routine(&mut self, routine: &Routine, line: &mut String) -> Result<()> {
        let clauses = routine.clauses.iter().map(|(Clause::For(c) | Clause::If(c) | Clause::Let(c))| c);
        clauses.chain([&routine.body]).try_for_each(|code| self.code(code, line))
    }

    /// Adds what the text of the code does not say: the values of the names that it uses.
    fn code(&mut self, code: &Code, line: &mut String) -> Result<()> {
        match &code.op {
            Op::Global(global) => {
                let value = global.value.get().ok_or_else(|| self.store.wait_for_input(code.span))?;
                line.extend([" ", global.name, "=", &self.value(value)?]);
            }
            Op::CallBuiltin(builtin, _) => line.extend([" ", &self.builtin(builtin.name)]),
            // A comprehension's text is the same inside `form {…}` as outside.
            Op::Braces { as_written: true, .. } | Op::Switch { as_written: true, .. } => *line += " form",
            Op::Closure(routine, _) | Op::Stream(routine, _) => self.routine(routine, line)?,
            Op::Constant(Value::Function(Function::Closure(closure))) => {
                self.routine(closure.routine, line)?
            }
            _ => {}
        }
        code.op.operands().into_iter().try_for_each(|operand| deeper(|| self.code(operand, line)))
    }
}
