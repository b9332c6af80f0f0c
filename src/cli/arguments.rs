//! What the command line can say.

use crate::engine::limits::{self, Limit};
use crate::render::Format;
use clap::{Arg, ArgMatches, Args, Command as Grammar, FromArgMatches, Parser, Subcommand, ValueHint};
use std::path::PathBuf;

const MOST_THREADS: i64 = 1024;

const EXAMPLES: &str = "\
Examples:
  miai                                 the prompt; type :help there
  miai -e 'temperature({10|{8|0}})'    one calculation
  miai run study.miai most=6           a script, with a `param` overridden
  miai run threat_pools                a study that comes with miai";

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Run this code
    #[arg(short = 'e', long = "eval", value_name = "CODE", allow_hyphen_values = true)]
    pub code: Option<String>,
    /// How values print; numbers stay exact
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,
    /// How many threads to use [default: every core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a script, or a study by its name
    Run(Run),
    /// Print the reference to every function, as Markdown
    Reference,
    /// Print a script that makes a shell complete miai's arguments
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Run {
    /// A file, the name of a study, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// Values for the script's `param`s
    #[arg(value_name = "NAME=EXPR", value_parser = parse_param)]
    pub params: Vec<Param>,
}

#[derive(Clone)]
pub struct Param {
    pub name: String,
    pub expression: String,
}

fn parse_param(text: &str) -> Result<Param, &'static str> {
    match text.split_once('=').map(|(name, expression)| (name.trim(), expression)) {
        Some((name, expression)) if !name.is_empty() && !expression.trim().is_empty() => {
            Ok(Param { name: name.to_owned(), expression: expression.to_owned() })
        }
        _ => Err("write a name, = and a value, with no spaces or in quotes, as in most=5"),
    }
}

/// The limits that were given a flag.
pub struct Limits(pub Vec<(&'static Limit, u64)>);

impl Args for Limits {
    fn augment_args(grammar: Grammar) -> Grammar {
        grammar.args(limits::ALL.map(|limit| {
            Arg::new(limit.flag)
                .long(limit.flag)
                .global(true)
                .value_name("N")
                .value_parser(clap::value_parser!(u64).range(1..=i64::MAX as u64))
                .help(format!("The most {} [default: {}]", limit.unit, limit.get()))
                .help_heading("Limits")
        }))
    }

    fn augment_args_for_update(grammar: Grammar) -> Grammar {
        Limits::augment_args(grammar)
    }
}

impl FromArgMatches for Limits {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Limits, clap::Error> {
        let given = |limit: &'static Limit| Some((limit, *matches.get_one::<u64>(limit.flag)?));
        Ok(Limits(limits::ALL.into_iter().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Limits::from_arg_matches(matches).map(|limits| self.0.extend(limits.0))
    }
}
