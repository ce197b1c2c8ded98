//! The `show` commands of SONiC, EOS and NX-OS.
//!
//! People abbreviate them, and one command prints other layouts on other systems. So an output is
//! known by its headings, and the command gives at most the port.

mod bonds;
mod config;
mod eos;
mod interfaces;
mod layouts;
mod lldp;
mod nxos;
mod ports;
mod sonic;
mod status;
mod table;
mod version;

use self::layouts::Layout;
use self::ports::Os;
use crate::command::Command;
use crate::output::Output;
use crate::reader::{LineContext, Match, Reader};
use crate::text::{self, Line};
use crate::{errors, json};

pub static READER: Reader = Reader {
    view: "show",
    command: |command| {
        is_show(command) && !asks(command, "clock") && !asks(command, "switchname")
            || command.is(&sonic::PROGRAMS)
    },
    detect,
    read,
};

const UNKNOWN_LAYOUT: &str = "this layout is not known; send the commands that the report asks for";

pub fn is_show(command: &Command) -> bool {
    command.is(&["show", "sho", "sh"]) && command.operands().next().is_some()
}

/// Whether it is `show` and this word, or three or more of its letters.
pub fn asks(command: &Command, what: &str) -> bool {
    let typed = command.operands().next().filter(|_| is_show(command));
    typed.is_some_and(|typed| typed.len() > 2 && what.starts_with(&**typed))
}

fn detect(context: &LineContext) -> Match {
    if let Some(head) = context.json() {
        let is_ours = [sonic::is_json, eos::is_json, nxos::is_json].iter().any(|test| test(head));
        return Match::Opens.when(is_ours);
    }
    match layouts::opened_by(context) {
        Some(_) if sonic::is_cache_line(context.previous) => Match::Belongs,
        Some(layout) => layout.strength,
        None if sonic::is_cache_line(context.line) => Match::Opens,
        // A row, which no other reader is to take for a line of its own.
        None => Match::Belongs.when(ports::is_ethernet(text::first_word(context.line))),
    }
}

fn read(out: &mut Output) {
    if let Some(document) = json::read(out) {
        let root = document.tree.root();
        let _ = nxos::read_json(out, root)
            || eos::read_json(out, root)
            || sonic::read_json(out, &document);
    } else {
        read_text(out);
    }
    let was_refused = || out.lines().any(|line| errors::is_error(line.trimmed()));
    let has_text = || out.lines().any(|line| !line.text.is_empty());
    if !out.is_recognised() && bears_on_roce(out) && has_text() && !was_refused() {
        out.misfit(out.first_line(), UNKNOWN_LAYOUT);
    }
}

/// Whether the command asks for something without which no verdict is sound.
fn bears_on_roce(out: &Output) -> bool {
    let words = ["priority-flow-control", "pfc", "pfcwd", "errors", "priority-group"];
    out.command().is_some_and(|command| command.has(&words))
}

/// Each run of lines goes to the layout that its first line opens.
fn read_text(out: &mut Output) {
    let lines: Vec<Line> = out.lines().filter(|line| !line.text.is_empty()).collect();
    let mut starts: Vec<(usize, &Layout)> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let previous = at.checked_sub(1).map_or("", |before| lines[before].trimmed());
        let onward = &out.text()[text::offset_in(out.text(), line.text).unwrap_or(0)..];
        let opened = layouts::opened_by(&LineContext { line: line.trimmed(), previous, onward });
        let is_new = |new: &&Layout| starts.last().is_none_or(|(_, open)| open.read != new.read);
        starts.extend(opened.filter(is_new).map(|layout| (at, layout)));
    }
    if starts.is_empty() {
        return sonic::read_by_command(out, &lines);
    }
    let ends = starts.iter().skip(1).map(|&(at, _)| at).chain([lines.len()]);
    for (&(start, layout), end) in starts.iter().zip(ends) {
        layout.read(out, &lines[start..end]);
    }
    sonic::note_cache(out, &lines);
}

/// Names the output after its first part: `eos-interfaces`, or `nxos-interfaces`.
fn name_view(out: &mut Output, views: &Views, os: Os) {
    if out.view == READER.view {
        out.view = views[os as usize];
    }
}

/// One name for each [`Os`].
type Views = [&'static str; 4];

macro_rules! views {
    ($name:literal) => {
        [
            concat!("sonic-", $name),
            concat!("enterprise-sonic-", $name),
            concat!("eos-", $name),
            concat!("nxos-", $name),
        ]
    };
}
use views;
