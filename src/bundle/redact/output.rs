//! Redacts a capture, block by block.

use std::collections::HashMap;

use roce_parsers::{Entry, Field, Input, Parsed, Status, Value};
use serde::Serialize;

use super::{Redactor, tables, unread};
use crate::capture::{Block, Capture, Outcome, Output, Source, programs};

/// Output that was not understood, and so could not be made safe.
#[derive(Debug, Serialize)]
pub struct LeftOut {
    pub device: String,
    /// Only a well-known program's name, as the rest of a command may identify someone.
    pub program: Option<String>,
    pub lines: usize,
    /// The file and line that it came from, for the user's eyes only.
    #[serde(skip)]
    pub origin: String,
}

impl Redactor {
    /// The sources of the result are empty: each block holds its own output.
    pub fn capture(
        &mut self,
        real: &Capture,
        parses: &[Vec<Parsed<'_>>],
    ) -> (Capture, Vec<LeftOut>) {
        let blank = |_| Source { path: String::new(), text: String::new() };
        let sources = real.sources.iter().map(blank).collect();
        let mut redacted = Capture { sources, ..Capture::default() };
        let mut left_out = Vec::new();
        for (block, parses) in real.blocks.iter().zip(parses) {
            let input = Input {
                command: block.command.as_deref(),
                text: real.output(block),
                cut: block.cut,
            };
            let understood = parses.iter().any(|parsed| parsed.status != Status::Unrecognised);
            let (text, lines) = match understood {
                _ if self.options.keep_unrecognised => (input.text.to_owned(), 0),
                true => unread::leave_out(&input, parses).unwrap_or((input.text.to_owned(), 0)),
                false => (String::new(), input.text.lines().count()),
            };
            let device = self.device(&block.device);
            if lines > 0 {
                let program = input.command.and_then(programs::known).map(String::from);
                let origin = format!("{}:{}", real.sources[block.source].path, block.line);
                left_out.push(LeftOut { device: device.clone(), program, lines, origin });
            }
            let shown = understood || self.options.keep_unrecognised;
            let outcome = match &block.outcome {
                Outcome::Failed(why) => Outcome::Failed(self.prose(why)),
                _ if !shown => continue,
                outcome => outcome.clone(),
            };
            let text = self.output(&text, block.cut, parses);
            redacted.blocks.push(Block {
                device,
                command: input.command.filter(|_| shown).map(|command| self.line(command)),
                outcome,
                phase: block.phase.as_deref().map(|phase| self.line(phase)),
                output: Output::Gathered { text, lines: Vec::new() },
                ..*block
            });
        }
        (redacted, left_out)
    }

    fn output(&mut self, text: &str, cut: bool, parses: &[Parsed<'_>]) -> String {
        self.lists_guids = text.contains("GUID");
        // Where the text stops mid-line, it may stop within a name, as a clipped cell does.
        let mark = if cut { "…" } else { "" };
        let redacted = tables::redact(self, &format!("{text}{mark}"));
        let redacted = redacted.trim_end_matches(' ').strip_suffix(mark).unwrap_or(&redacted);
        self.lists_guids = false;

        let entries = parses.iter().flat_map(|p| &p.records).flat_map(|record| &record.entries);
        let described: HashMap<u32, &str> = entries.filter_map(free_text).collect();
        let mut line = |(number, line): (u32, &str)| {
            let Some(real) = described.get(&number) else { return line.to_owned() };
            let partly = self.line(real);
            // A parser may have put the value in lower case.
            match line.to_ascii_lowercase().rfind(&partly.to_ascii_lowercase()) {
                Some(at) => {
                    [&line[..at], &self.description(real), &line[at + partly.len()..]].concat()
                }
                None => line.to_owned(),
            }
        };
        (0..).zip(redacted.split_inclusive('\n')).map(&mut line).collect()
    }
}

/// The line and text of a value that a person wrote.
fn free_text<'a>(entry: &'a Entry<'_>) -> Option<(u32, &'a str)> {
    let Value::Text(text) = &entry.value else { return None };
    let label = entry.label.to_ascii_lowercase();
    let labels = ["description", "descr", "alias", "contact", "location"];
    let labelled = entry.field == Field::Other && labels.iter().any(|end| label.ends_with(end));
    let vendors = ["cumulus", "nvidia", "mellanox", "connectx", "bluefield"];
    let is_product = vendors.iter().any(|name| text.to_ascii_lowercase().starts_with(name));
    (entry.field == Field::Description || labelled && !is_product).then_some((entry.line, text))
}
