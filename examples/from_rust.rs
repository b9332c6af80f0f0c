//! Ranks games by temperature: `cargo run --example from_rust -- '{4|0}' '+-3' '{10||8|0}'`.

use miai::{Diagnostic, Session};
use std::process::ExitCode;

fn main() -> ExitCode {
    match rank(std::env::args().skip(1)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprint!("{}", error.render(false));
            ExitCode::FAILURE
        }
    }
}

fn rank(games: impl Iterator<Item = String>) -> Result<(), Diagnostic> {
    let mut session = Session::new();
    session.run("let pool = []")?;
    for written in games {
        session.bind("written", written.as_str());
        session.run("let pool = pool + [game(written)]")?;
    }
    let rows =
        session.evaluate("[(game = g, t = temperature(g)) for g in sort_by(pool, g -> -temperature(g))]")?;
    for row in rows.items().expect("a comprehension is a list") {
        let [game, temperature] =
            ["game", "t"].map(|name| row.field(name).expect("each row has both fields"));
        println!("{temperature:>6}  {game}");
    }
    Ok(())
}
