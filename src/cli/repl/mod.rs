//! The prompt.

use super::{Failure, script};
use crate::render::Format;
use crate::session::Session;

pub fn run(session: Session, format: Format) -> Result<(), Failure> {
    script::run(session, script::standard_input()?, &[], format)
}
