//! Sequences the stages, one file per verb. The only place that knows them all.

mod ask;
mod bundle;
mod demo;
pub mod diagnose;
mod diff;
mod explain;
mod generate;
mod incast;
pub mod interpret;
mod mesh;
pub mod output;
mod parse;
mod plan;
mod replay;
mod rules;
mod run;
mod saved;
mod script;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const AFTER_HELP: &str = "\
Examples:
  roce-triage demo                       see a diagnosis of a built-in sample
  roce-triage ask                        print the first reply to a ticket
  roce-triage replay ticket/             diagnose the logs that someone sent
  roce-triage run 'leaf[01-04]' gpu01    collect over SSH, save, and diagnose

Exit status: 0 healthy, 1 fault, 2 misuse or nothing readable, 3 inconclusive.";

#[derive(Parser)]
#[command(version, about, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Subcommand)]
enum Verb {
    Demo(demo::Args),
    Ask(ask::Args),
    Replay(replay::Args),
    Run(Box<run::Args>),
    Script(script::Args),
    Incast(Box<incast::Args>),
    Mesh(Box<mesh::Args>),
    Bundle(bundle::Args),
    Diff(diff::Args),
    Parse(parse::Args),
    Explain(explain::Args),
    Rules(rules::Args),
    #[command(hide = true)]
    Generate(generate::Args),
}

pub fn main() -> ExitCode {
    let outcome = match Cli::parse().verb {
        Verb::Demo(args) => demo::run(args),
        Verb::Ask(args) => ask::run(args),
        Verb::Replay(args) => replay::run(args),
        Verb::Run(args) => run::run(*args),
        Verb::Script(args) => script::run(args),
        Verb::Incast(args) => incast::run(*args),
        Verb::Mesh(args) => mesh::run(*args),
        Verb::Bundle(args) => bundle::run(args),
        Verb::Diff(args) => diff::run(args),
        Verb::Parse(args) => parse::run(args),
        Verb::Explain(args) => explain::run(args),
        Verb::Rules(args) => rules::run(args),
        Verb::Generate(args) => generate::run(args),
    };
    outcome.unwrap_or_else(|error| {
        output::complain(&format!("{error:#}"));
        ExitCode::from(2)
    })
}
