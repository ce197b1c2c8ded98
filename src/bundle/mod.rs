//! The escalation archive, and redaction. Knows nothing of how a finding was reached.

mod archive;
mod checklist;
mod manifest;
pub mod raw;
pub mod redact;
#[cfg(not(target_family = "wasm"))]
pub mod staged;
mod summary;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use self::archive::Part;
pub use self::checklist::Checklist;
use self::manifest::Manifest;
pub use self::summary::requests;
use crate::capture::Capture;
use crate::capture::manifest::{FOLDER_PREFIX, NAME, SUMMARY};
use crate::capture::writer::unused_file_name;
use crate::report::{self, Format, Report};
use crate::rules::Rules;

/// What the engineer says of the case.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Ticket {
    pub number: Option<String>,
    pub impact: Option<String>,
    pub reproducer: Option<String>,
    pub notes: Option<String>,
}

impl Ticket {
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        [&mut self.number, &mut self.impact, &mut self.reproducer, &mut self.notes]
            .into_iter()
            .flatten()
    }
}

pub struct Bundle<'a> {
    pub ticket: &'a Ticket,
    /// From [`raw::lay_out`], so that the report cites the bundle's own files.
    pub capture: &'a Capture,
    pub report: &'a Report,
    pub checklist: &'a Checklist,
    pub rules: &'a Rules,
    /// Each with its path in the bundle.
    pub attachments: &'a [(String, Vec<u8>)],
    /// `Some` when the bundle is redacted.
    pub left_out: Option<&'a [redact::LeftOut]>,
}

impl Bundle<'_> {
    /// The same contents give the same bytes.
    pub fn write(&self, to: impl Write) -> io::Result<()> {
        let summary = summary::markdown(self);
        let html = report::render(self.report, Format::Html);
        let own_rules = self.own_rules();
        // Evidence comes early, so that it survives an upload that was cut short.
        let raw = self.capture.sources.iter().map(|source| (source.path.as_str(), &*source.text));
        let texts = [(SUMMARY, summary.as_str())].into_iter().chain(raw);
        let texts = texts.chain([("report.html", html.as_str())]);
        let mut parts: Vec<_> =
            texts.map(|(path, text)| Part::bytes(path, text.as_bytes())).collect();
        parts.push(Part::json("report.json", self.report)?);
        parts.extend(own_rules.iter().map(|(path, text)| Part::bytes(path, text.as_bytes())));
        parts.extend(self.attachments.iter().map(|(path, bytes)| Part::bytes(path, bytes)));

        let manifest = Manifest::of(self, parts.iter().map(|part| &part.listed).collect());
        let manifest = Part::json(NAME, &manifest)?;
        let folder = format!("{FOLDER_PREFIX}{}", &manifest.listed.sha256[..8]);
        archive::pack(&folder, [&manifest].into_iter().chain(&parts), to)
    }

    /// The files from `--rules`. Their wording may name anything, so redaction leaves them out.
    fn own_rules(&self) -> Vec<(String, &str)> {
        let mut taken = HashSet::new();
        let own = self.rules.files.iter().filter(|file| !file.built_in && self.left_out.is_none());
        own.map(|file| {
            let stem = Path::new(&file.path).file_stem().unwrap_or_default().to_string_lossy();
            (format!("rules/{}", unused_file_name(&stem, "yaml", &mut taken)), file.text.as_ref())
        })
        .collect()
    }
}
