//! A builtin's last argument, where that is a record of settings.

use super::{Error, FromValue, Record, Result, closest};

/// The record of settings, if any, and its place among the arguments.
#[derive(Clone, Copy)]
pub struct Settings<'a>(pub Option<&'a Record>, pub usize);

impl<'a> Settings<'a> {
    pub fn get<T: FromValue<'a>>(self, name: &str) -> Result<Option<T>> {
        let convert = |value| T::expect(value, &format!("the setting `{name}`"));
        self.0.and_then(|record| record.get(name)).map(convert).transpose().map_err(|e| e.in_argument(self.1))
    }

    /// Refuses any setting that is not among the `known` ones of `owner`.
    pub fn only(self, known: &[&str], owner: &str) -> Result<Settings<'a>> {
        let mut names = self.0.into_iter().flat_map(|record| record.fields().map(|field| field.0));
        let Some(unknown) = names.find(|name| !known.contains(name)) else { return Ok(self) };
        let help = match (closest(unknown, known.iter().copied()), known) {
            (Some(meant), _) => format!("did you mean `{meant}`?"),
            (None, [others @ .., _, last]) => {
                format!("its settings are `{}` and `{last}`", known[..=others.len()].join("`, `"))
            }
            (None, _) => format!("its only setting is `{}`", known.concat()),
        };
        Err(Error::new(format!("{owner} has no setting `{unknown}`")).help(help).in_argument(self.1))
    }
}
