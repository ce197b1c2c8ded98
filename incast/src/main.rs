//! Many-to-one RDMA WRITE load: `receive` on one host, `send` on the others.

mod cli;
mod control;
mod deadline;
mod gid;
mod layout;
mod nic;
mod output;
mod ports;
mod receive;
mod send;
mod units;
mod verbs;

use std::process::ExitCode;

use clap::Parser;

use cli::{Cli, Role};

/// How a run that got as far as moving data ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Verified,
    Failed,
}

const EXIT_FAILED: u8 = 1;
const EXIT_NOT_STARTED: u8 = 2;

fn main() -> ExitCode {
    let ending = match Cli::parse().role {
        Role::Receive(args) => receive::run(&args),
        Role::Send(args) => send::run(&args),
        Role::Generate { what } => cli::generate(what).map(|()| Ending::Verified),
    };
    match ending {
        Ok(Ending::Verified) => ExitCode::SUCCESS,
        Ok(Ending::Failed) => ExitCode::from(EXIT_FAILED),
        Err(error) => {
            output::complain(&format!("{error:#}"));
            ExitCode::from(EXIT_NOT_STARTED)
        }
    }
}
