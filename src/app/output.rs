//! Results go to standard output, and complaints to standard error.

use std::io::{self, ErrorKind, Write};

use crate::phrases::inert;

/// Styles are dropped in a pipe and under `NO_COLOR`. A closed pipe is no error.
pub fn print(text: &str) -> anyhow::Result<()> {
    quietly(anstream::stdout().lock().write_all(text.as_bytes()))
}

/// For text that holds no styles, and may be large.
pub fn print_plain(text: &str) -> anyhow::Result<()> {
    quietly(io::stdout().lock().write_all(text.as_bytes()))
}

fn quietly(written: io::Result<()>) -> anyhow::Result<()> {
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(anyhow::Error::from(error).context("cannot write the result"))
        }
        _ => Ok(()),
    }
}

pub fn complain(message: &str) {
    let lines: Vec<String> = message.lines().map(inert).collect();
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(io::stderr(), "roce-triage: {}", lines.join("\n"));
}
