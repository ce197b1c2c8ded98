//! Sequences the stages, one file per verb. The only place that knows them all.

mod bundle;
mod incast;
pub mod interpret;
mod run;
mod script;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Subcommand)]
enum Verb {
    Run(Box<run::Args>),
    Script(script::Args),
    Incast(Box<incast::Args>),
    Bundle(bundle::Args),
}

pub fn main() -> ExitCode {
    let outcome = match Cli::parse().verb {
        Verb::Run(args) => run::run(*args),
        Verb::Script(args) => script::run(args),
        Verb::Incast(args) => incast::run(*args),
        Verb::Bundle(args) => bundle::run(args),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("roce-triage: {error:#}");
        ExitCode::from(2)
    })
}
