//! The outputs behind the quoted lines, cut down to what lies around those lines.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use crate::phrases::clipped;
use crate::report::{RawOutput, Report, quoted};

/// A longer output keeps only its head and the surroundings of each quoted line.
const WHOLE_UP_TO: usize = 150;
const HEAD: usize = 4;
const SURROUNDINGS: usize = 20;
/// On paper, where nothing scrolls.
const SURROUNDINGS_IN_PRINT: usize = 1;

const LONGEST_LINE: usize = 400;
/// Minified JSON puts a whole output on one line.
const LONGEST_QUOTED_LINE: usize = 8000;

#[derive(Serialize)]
pub struct Raw<'r> {
    outputs: Vec<Excerpt<'r>>,
    /// By source, and then by line number as text.
    anchors: BTreeMap<&'r str, BTreeMap<String, String>>,
}

#[derive(Serialize)]
struct Excerpt<'r> {
    device: &'r str,
    command: &'r str,
    source: &'r str,
    time: &'r Option<String>,
    lines: Vec<Line>,
    /// How many lines are left out at the end.
    cut: usize,
}

#[derive(Serialize)]
struct Line {
    /// How many lines are left out before it.
    gap: usize,
    number: u32,
    text: String,
    anchor: Option<String>,
    printed: bool,
}

pub fn of(report: &Report) -> Raw<'_> {
    let rows = report.exhibits.comparisons.iter().flat_map(|comparison| &comparison.rows);
    let in_tables = rows.flat_map(|row| &row.cells).filter_map(|cell| cell.evidence.as_ref());
    let cited = quoted(report).into_iter().chain(in_tables);
    let mut wanted: HashSet<_> = cited.map(|cited| (cited.source.as_str(), cited.line)).collect();

    let mut raw = Raw { outputs: Vec::new(), anchors: BTreeMap::new() };
    for (index, output) in report.exhibits.outputs.iter().enumerate() {
        let holds = |&at: &usize| wanted.remove(&(&output.source, output.lines[at].0));
        let hits: Vec<usize> = (0..output.lines.len()).filter(holds).collect();
        let excerpt = excerpt(output, index, &hits);
        let anchors = excerpt.lines.iter();
        let anchors =
            anchors.filter_map(|line| Some((line.number.to_string(), line.anchor.clone()?)));
        raw.anchors.entry(&output.source).or_default().extend(anchors);
        raw.outputs.push(excerpt);
    }
    raw
}

fn excerpt<'r>(output: &'r RawOutput, index: usize, hits: &[usize]) -> Excerpt<'r> {
    let (mut lines, mut gap) = (Vec::new(), 0);
    for (at, (number, text)) in output.lines.iter().enumerate() {
        let distance = hits.iter().map(|hit| hit.abs_diff(at)).min().unwrap_or(usize::MAX);
        if output.lines.len() > WHOLE_UP_TO && at >= HEAD && distance > SURROUNDINGS {
            gap += 1;
            continue;
        }
        let longest = if distance == 0 { LONGEST_QUOTED_LINE } else { LONGEST_LINE };
        lines.push(Line {
            gap: std::mem::take(&mut gap),
            number: *number,
            text: clipped(&with_tabs_expanded(text.trim_end()), longest),
            anchor: (distance == 0).then(|| format!("raw-{}-{number}", index + 1)),
            printed: distance <= SURROUNDINGS_IN_PRINT,
        });
    }
    let RawOutput { device, command, source, time, .. } = output;
    Excerpt { device, command, source, time, lines, cut: gap }
}

fn with_tabs_expanded(text: &str) -> String {
    let mut parts: Vec<&str> = text.split('\t').collect();
    let last = parts.pop().unwrap_or_default();
    let padded = |part: &str| format!("{part}{}", " ".repeat(8 - part.chars().count() % 8));
    parts.into_iter().map(padded).collect::<String>() + last
}
