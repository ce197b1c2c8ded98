//! Finds where each output in a block starts and ends, from its lines alone.

use std::ptr;

use crate::host::adapter::kernel_log;
use crate::host::workload::job;
use crate::output::Passage;
use crate::reader::{LineContext, Match, Reader};
use crate::registry::READERS;
use crate::text::Lines;
use crate::{errors, show};

pub enum Piece<'a> {
    Output(&'static Reader, Passage<'a>),
    /// A device's complaint, and its line.
    Error(&'a str, u32),
}

/// What the command line leads us to expect.
#[derive(Clone, Copy)]
pub enum Expect<'r> {
    /// This output from the first line on. Another, but for a log, needs a blank line before it and
    /// a heading.
    Only(&'static Reader),
    /// Any output, and these above all.
    Any(&'r [&'static Reader]),
}

struct Open<'a> {
    reader: &'static Reader,
    /// Its place among the pieces.
    slot: usize,
    start: usize,
    /// The first line that showed what it is.
    first: Option<(&'a str, Match)>,
}

pub fn split<'a>(block: Passage<'a>, expect: Expect) -> Vec<Piece<'a>> {
    let mut splitter = Splitter { block, pieces: Vec::new(), open: None };
    if let Expect::Only(reader) = expect {
        splitter.begin(reader, 0, block.first_line);
    }
    let mut lines = Lines::new(block.text, block.first_line);
    let (mut previous, mut after_blank) = ("", false);
    loop {
        let onward = lines.rest();
        let Some(line) = lines.next() else { break };
        if line.text.is_empty() {
            after_blank = true;
            continue;
        }
        let context = LineContext { line: line.trimmed(), previous, onward };
        let start = block.text.len() - onward.len();
        if let Some((reader, matched)) =
            splitter.newcomer(&context, line.number, expect, after_blank)
        {
            splitter.begin(reader, start, line.number);
            splitter.note(&context, matched);
            if matched == Match::Whole {
                splitter.end(block.text.len() - lines.rest().len());
            }
        }
        (previous, after_blank) = (context.line, false);
    }
    splitter.end(block.text.len());
    splitter.pieces
}

struct Splitter<'a> {
    block: Passage<'a>,
    pieces: Vec<Piece<'a>>,
    open: Option<Open<'a>>,
}

impl<'a> Splitter<'a> {
    /// The reader whose output starts on this line, if one does.
    fn newcomer(
        &mut self,
        context: &LineContext<'a>,
        line: u32,
        expect: Expect,
        after_blank: bool,
    ) -> Option<(&'static Reader, Match)> {
        if let Expect::Only(expected) = expect
            && let Some(log) = pasted_log(context, expected)
            && self.open.as_ref().is_none_or(|open| !ptr::eq(open.reader, log))
        {
            return Some((log, Match::Belongs));
        }
        let mut own = Match::None;
        if let Some(open) = &self.open {
            if let (Expect::Only(_), Some((first, _))) = (expect, open.first) {
                // Most lines of a known output can start nothing, which their first letters show.
                let start = |line: &str| (line.bytes().next(), line.as_bytes().get(1).copied());
                let could_repeat = start(context.line) == start(first);
                if !could_repeat && !after_blank && !errors::is_error(context.line) {
                    return None;
                }
            }
            own = (open.reader.detect)(context);
            if open.first.is_some_and(|first| starts_again(first, (context.line, own), expect)) {
                return Some((open.reader, own));
            }
            if own >= Match::Belongs {
                self.note(context, own);
                return None;
            }
        }
        let claim = |readers: &[&'static Reader], least: Match| {
            let mut matches = readers.iter().map(|&reader| (reader, (reader.detect)(context)));
            matches.find(|&(_, matched)| matched >= least)
        };
        let found = match expect {
            Expect::Only(_) if self.open.is_none() => claim(READERS, Match::Belongs),
            // Its tables and paragraphs stand apart, and it knows each for itself.
            Expect::Only(reader) if ptr::eq(reader, &show::READER) => None,
            Expect::Only(_) if after_blank => claim(READERS, Match::Opens),
            Expect::Only(_) => None,
            Expect::Any(named) => claim(named, Match::Belongs)
                .or_else(|| claim(READERS, Match::Belongs))
                .or_else(|| claim(named, Match::Fits).filter(|_| own == Match::None)),
        };
        if found.is_none() && own == Match::None && errors::is_error(context.line) {
            self.pieces.push(Piece::Error(context.line, line));
        }
        found
    }

    fn note(&mut self, context: &LineContext<'a>, matched: Match) {
        if let Some(open) = &mut self.open {
            open.first.get_or_insert((context.line, matched));
        }
    }

    fn begin(&mut self, reader: &'static Reader, start: usize, first_line: u32) {
        self.end(start);
        let slot = self.pieces.len();
        self.pieces.push(Piece::Output(
            reader,
            Passage { text: "", first_line, cut: false, ..self.block },
        ));
        self.open = Some(Open { reader, slot, start, first: None });
    }

    fn end(&mut self, end: usize) {
        if let Some(open) = self.open.take()
            && let Piece::Output(_, passage) = &mut self.pieces[open.slot]
        {
            passage.text = &self.block.text[open.start..end];
            passage.cut = self.block.cut && end == self.block.text.len();
        }
    }
}

/// The log that the line is from, if it was pasted under the output of a command that prints none.
#[inline]
fn pasted_log(context: &LineContext, expected: &'static Reader) -> Option<&'static Reader> {
    // A log's line has a time or a process in it, which a table's row has not.
    let line = context.line.as_bytes();
    (line.len() > 40 && line[0] != b'/' && memchr::memchr(b':', line).is_some()).then_some(())?;
    let logs = [&kernel_log::READER, &job::READER];
    logs.iter().all(|&log| !ptr::eq(log, expected)).then_some(())?;
    let is_logged = |mark| context.line.contains(mark);
    ["] ", " kernel: ", " NCCL "].into_iter().any(is_logged).then_some(())?;
    logs.into_iter().find(|log| (log.detect)(context) >= Match::Belongs)
}

fn counter_name(line: &str) -> Option<&str> {
    let name = line.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(name.trim_ascii_end()).filter(|stem| name.len() < line.len() && stem.ends_with(':'))
}

/// Whether a line starts a second output of the kind that `first` began.
fn starts_again(first: (&str, Match), (line, matched): (&str, Match), expect: Expect) -> bool {
    let alike = || line.split_ascii_whitespace().eq(first.0.split_ascii_whitespace());
    match (first.1, matched, expect) {
        // Filtered counters have no heading, so a second reading shows by naming the first again.
        (Match::Belongs, Match::Belongs, _) => {
            counter_name(first.0).is_some_and(|name| line.starts_with(name))
        }
        (Match::Item, Match::Item, _) | (_, Match::Item | Match::Opens, Expect::Only(_)) => alike(),
        _ => matched >= Match::Item,
    }
}
