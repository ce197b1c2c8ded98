//! Redacts a bundle's contents, and checks that the findings survive.

use std::collections::{BTreeMap, BTreeSet};

use super::Contents;
use crate::bundle::raw;
use crate::bundle::redact::{LeftOut, Map, Options, Redactor};
use crate::report::{Finding, Report};
use crate::rules::Rules;
use crate::ticket::diagnose::report_on;

pub(super) struct Redaction {
    pub map: Map,
    pub left_out: Vec<LeftOut>,
    /// What the real evidence showed, under the pseudonyms.
    expected: BTreeSet<String>,
}

impl Redaction {
    /// Redacts `contents`, and lays its capture out.
    pub fn apply(
        contents: &mut Contents,
        rules: &Rules,
        map: Map,
        options: Options,
    ) -> anyhow::Result<Self> {
        let Contents { capture, ticket, between, attachments } = contents;
        let names = attachments.iter_mut().map(|(name, _)| name);
        let texts: Vec<&mut String> = ticket.texts_mut().chain(names).collect();
        let (mut redactor, expected) = {
            let fabric = rules.fabric_of(capture);
            let real = report_on(&fabric, rules, between.as_ref())?;
            let prose: Vec<&str> = texts.iter().map(|text| text.as_str()).collect();
            let mut redactor = Redactor::new(&fabric, rules, &prose, map, options);
            let expected = outline(&real, |device| redactor.device(device));
            // The user may have spelled a host in any way that finds it.
            for host in between.iter_mut().flat_map(|(a, b)| [a, b]) {
                *host = redactor.device(fabric.device_named(host).map_or(host, |it| it.name()));
            }
            (redactor, expected)
        };
        *capture = raw::lay_out(std::mem::take(capture), |file| redactor.capture(file));
        let lost = capture.skipped.iter_mut().flat_map(|file| [&mut file.path, &mut file.cause]);
        for text in texts.into_iter().chain(lost) {
            *text = redactor.prose(text);
        }
        let (map, left_out) = redactor.finish();
        Ok(Self { map, left_out, expected })
    }

    /// What only the real report or only the redacted one says, under the real names.
    pub fn differences(&self, redacted: &Report) -> Vec<String> {
        let found = outline(redacted, str::to_owned);
        let lost = self.expected.difference(&found).map(|line| format!("lost: {line}"));
        let gained = found.difference(&self.expected).map(|line| format!("new: {line}"));
        let all = lost.chain(gained).collect::<Vec<_>>().join("\n");
        self.map.restore(&all).lines().map(String::from).collect()
    }
}

fn outline(report: &Report, mut device: impl FnMut(&str) -> String) -> BTreeSet<String> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for Finding { id, confidence, at, .. } in &report.findings {
        *counts.entry(format!("{id} ({confidence}) on {}", device(&at.device))).or_default() += 1;
    }
    let line = |(line, count)| if count == 1 { line } else { format!("{line}, {count} times") };
    counts.into_iter().map(line).chain([format!("the verdict {}", report.verdict)]).collect()
}
