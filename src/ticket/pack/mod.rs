//! From a capture to a bundle, and from a reply to that bundle back to the real names.

mod receipt;
mod redaction;

use std::collections::HashSet;
use std::io::{self, Write};

use anyhow::anyhow;
use roce_parsers::Status;

pub use self::receipt::skipped;
use self::redaction::Redaction;
use super::diagnose::{diagnose, report_as};
use crate::bundle::redact::{Map, Options};
use crate::bundle::{Bundle, Checklist, Ticket, raw};
use crate::capture::writer::{safe_name, unused_file_name};
use crate::capture::{Capture, secrets};
use crate::evidence::parse_block;
use crate::phrases::inert;
use crate::report::{Format, Report};
use crate::rules::Rules;

pub struct Contents {
    pub capture: Capture,
    pub ticket: Ticket,
    pub between: Option<(String, String)>,
    /// Each with its file name.
    pub attachments: Vec<(String, Vec<u8>)>,
}

/// A bundle that is ready to be written.
pub struct Packed<'a> {
    contents: Contents,
    rules: &'a Rules,
    report: Report,
    checklist: Checklist,
    redaction: Option<Redaction>,
}

impl Contents {
    /// Refuses unreadable input, while the files still have the user's names for them.
    pub fn check(&self, rules: &Rules) -> anyhow::Result<()> {
        if !is_understood(&self.capture, rules) {
            diagnose(&self.capture, rules, None)?;
        }
        Ok(())
    }

    /// Redacts if there is a map to extend.
    pub fn pack(
        mut self,
        rules: &Rules,
        redact: Option<(Map, Options)>,
    ) -> anyhow::Result<Packed<'_>> {
        for text in self.ticket.texts_mut() {
            *text = secrets::scrub(std::mem::take(text));
        }
        let redaction =
            redact.map(|(map, options)| Redaction::apply(&mut self, rules, map, options));
        let redaction = redaction.transpose()?;
        if redaction.is_none() {
            self.capture = raw::lay_out(self.capture, |file| file);
        }
        self.place_attachments();
        let (report, checklist) = {
            let fabric = rules.fabric_of(&self.capture);
            let report = report_as(Format::Html, &fabric, rules, self.between.as_ref())?;
            let checklist = Checklist::new(&fabric, &report);
            (report, checklist)
        };
        Ok(Packed { contents: self, rules, report, checklist, redaction })
    }

    /// Turns each attachment's file name into its path in the bundle.
    fn place_attachments(&mut self) {
        let mut taken = HashSet::new();
        for (name, _) in &mut self.attachments {
            let (stem, extension) = name.split_once('.').unwrap_or((name, "bin"));
            let extension = safe_name(extension);
            *name = format!("attachments/{}", unused_file_name(stem, &extension, &mut taken));
        }
    }
}

impl Packed<'_> {
    pub fn write(&self, to: impl Write) -> io::Result<()> {
        self.bundle().write(to)
    }

    pub fn map(&self) -> Option<&Map> {
        self.redaction.as_ref().map(|redaction| &redaction.map)
    }

    /// What to tell the user, after an opening line that says where the bundle is. `map` names its map.
    pub fn receipt(&self, opening: &str, map: &str) -> String {
        receipt::text(opening, map, &self.bundle(), self.redaction.as_ref())
    }

    fn bundle(&self) -> Bundle<'_> {
        Bundle {
            ticket: &self.contents.ticket,
            capture: &self.contents.capture,
            report: &self.report,
            checklist: &self.checklist,
            rules: self.rules,
            attachments: &self.contents.attachments,
            left_out: self.redaction.as_ref().map(|redaction| &redaction.left_out[..]),
        }
    }
}

fn is_understood(capture: &Capture, rules: &Rules) -> bool {
    let parse = |block| parse_block(capture, block, |input| rules.named.parser().parse(input));
    capture.blocks.iter().flat_map(parse).any(|parsed| parsed.status != Status::Unrecognised)
}

pub fn read_map(path: &str, text: &str) -> anyhow::Result<Map> {
    Map::from_json(text).map_err(|cause| anyhow!("{path}: this is not a redaction map: {cause}"))
}

/// A reply with the real names put back, and safe to print.
pub fn restore(map: &Map, reply: &str) -> String {
    let is_unprintable = |c: char| c != '\n' && c != '\t' && c.is_control();
    let text = map.restore(reply).replace(is_unprintable, "");
    let line = |line: &str| line.split('\t').map(inert).collect::<Vec<_>>().join("\t");
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}
