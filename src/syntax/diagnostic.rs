//! The one kind of error that users see.

use super::Span;

/// What is wrong, where, and what to type instead.
#[derive(Debug, Clone)]
pub struct Diagnostic(Box<Details>);

#[derive(Debug, Clone)]
struct Details {
    message: String,
    span: Span,
    labels: Vec<(Span, String)>,
    help: Vec<String>,
    calls: Vec<(Span, String)>,
    unfinished: bool,
}

impl Diagnostic {
    pub(crate) fn new(span: Span, message: impl Into<String>) -> Diagnostic {
        let message = message.into();
        let (labels, help, calls) = (Vec::new(), Vec::new(), Vec::new());
        Diagnostic(Box::new(Details { message, span, labels, help, calls, unfinished: false }))
    }

    /// Annotates a place, which may be the main one or lie in another source.
    pub(crate) fn label(mut self, span: Span, text: impl Into<String>) -> Diagnostic {
        self.0.labels.push((span, text.into()));
        self
    }

    /// Adds a line of advice.
    pub(crate) fn help(mut self, text: impl Into<String>) -> Diagnostic {
        self.0.help.push(text.into());
        self
    }

    /// Records a call that led here, innermost first.
    pub(crate) fn called_from(mut self, span: Span, text: impl Into<String>) -> Diagnostic {
        self.0.calls.push((span, text.into()));
        self
    }

    pub(crate) fn span(&self) -> Span {
        self.0.span
    }

    /// Whether more input could mend it, as with an open bracket at the prompt.
    pub(crate) fn is_unfinished(&self) -> bool {
        self.0.unfinished
    }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Diagnostic {}
