//! From the first case that refutes a claim to a small witness.

use super::shrink::shrink;
use crate::eval::Context;
use crate::value::{FromValue, Function, Range, Result, Settings, Value};

pub struct Hunt<'a> {
    context: Context,
    claim: &'a Function,
    valid: Option<&'a Function>,
    shrinks: bool,
    /// Scripts compare whole results with `==`, so only those that give settings get the field `original`.
    has_settings: bool,
}

impl<'a> Hunt<'a> {
    pub fn new(context: Context, claim: &'a Function, settings: Settings<'a>) -> Result<Hunt<'a>> {
        let valid = settings.only(&["valid", "shrink"], "a hunt")?.get("valid")?;
        let shrinks = settings.get("shrink")?.unwrap_or(true);
        Ok(Hunt { context, claim, valid, shrinks, has_settings: settings.0.is_some() })
    }

    pub fn run(&self, generate: &Function, trials: u64) -> Result<Value> {
        let Hunt { context, claim, .. } = *self;
        let seeds = Value::lazy(Range { first: 1.into(), len: trials });
        let search = context.environment.library().helper("_first_failing");
        let failing = search.call_once(context, [generate.clone().into(), claim.clone().into(), seeds]);
        let failing = failing.map_err(|error| {
            error.amend(|diagnostic| diagnostic.called_from(context.callee(), "in this call"))
        })?;
        let Some(seed) = failing.to_list().and_then(|seeds| seeds.iter().next()) else {
            return Ok(Value::record([("refuted", false.into()), ("tried", trials.into())]));
        };
        let original = generate.call(context, [seed.clone()])?;
        let witness = if self.shrinks {
            shrunk(context, original.clone(), claim, self.valid)?
        } else {
            original.clone()
        };
        let fields = [("refuted", true.into()), ("tried", seed), ("witness", witness)];
        Ok(Value::record(fields.into_iter().chain(self.has_settings.then_some(("original", original)))))
    }
}

pub fn shrunk(context: Context, witness: Value, claim: &Function, valid: Option<&Function>) -> Result<Value> {
    let says = |test: &Function, case: &Value, wanted: bool| match test.call(context, [case.clone()]) {
        Err(error) if error.is_circumstantial() => {
            let error = error.help(format!("this was while shrinking, on {}", case.abridged(2000)));
            Err(error.at(test.span().unwrap_or(*context.site)))
        }
        answer => Ok(matches!(answer, Ok(Value::Bool(truth)) if truth == wanted)),
    };
    if let Some(valid) = valid {
        // Its mistakes would otherwise only stop all shrinking, in silence.
        let answer = valid
            .call(context, [witness.clone()])
            .and_then(|answer| bool::expect(&answer, "what `valid` gives"));
        answer.map_err(|error| error.at(valid.span().unwrap_or(*context.site)))?;
    }
    shrink(witness, |case| {
        Ok(valid.map_or(Ok(true), |valid| says(valid, case, true))? && says(claim, case, false)?)
    })
}
