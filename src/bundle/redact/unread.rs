//! Finds the lines of a recognised output that no parser understood, and that could hold anything.

use std::collections::HashSet;

use roce_parsers::{Entry, Input, Parsed, Status};

pub(super) const LEFT_OUT: &str = "[left out]";

/// Outputs in which any line may be about something else.
const OPEN_ENDED: [&str; 4] = ["config", "kernel-log", "job", "packages"];

/// The output with such lines replaced and their number, unless that changes what is read.
pub(super) fn leave_out(input: &Input<'_>, parses: &[Parsed<'_>]) -> Option<(String, usize)> {
    let open_ended = parses.iter().any(|parsed| OPEN_ENDED.iter().any(|v| parsed.view.contains(v)));
    let first = parses.iter().map(|parsed| parsed.line).min()?;
    let printed = lines_read(parses).into_iter().filter(|&line| line != Entry::TYPED);
    let last = printed.max().unwrap_or(first);
    let lines: Vec<(u32, &str)> = (0..).zip(input.text.lines()).collect();
    let mut suspects = HashSet::new();
    for paragraph in lines.split(|(_, line)| line.trim().is_empty()) {
        // What follows the last value is someone's remark, unless it is laid out as a table.
        let is_remark = paragraph.first().is_some_and(|(number, _)| *number > last)
            && !paragraph.iter().skip(1).any(|(_, line)| is_rule(line));
        let is_suspect = |(number, line): &&(u32, &str)| {
            open_ended || *number < first || is_remark || is_sentence(line) || is_packet(line)
        };
        suspects.extend(paragraph.iter().filter(is_suspect).map(|(number, _)| *number));
    }
    if suspects.is_empty() {
        return None;
    }
    let known = roce_parsers::parse_known(input);
    let suspects = &suspects - &lines_read(&known);
    let without = |lines: &HashSet<u32>| -> String {
        let numbered = (0..).zip(input.text.split_inclusive('\n'));
        let line = |(n, line)| if lines.contains(&n) { [LEFT_OUT, "\n"] } else { [line, ""] };
        numbered.flat_map(line).collect()
    };
    let reads_alike = |text: &str| roce_parsers::parse_known(&Input { text, ..*input }) == known;
    let mut dropped = suspects.clone();
    if !reads_alike(&without(&dropped)) {
        // Some are headings that a parser needs.
        let mut suspects: Vec<u32> = suspects.into_iter().collect();
        suspects.sort_unstable();
        dropped.clear();
        drop_all_possible(&suspects, &mut dropped, &|lines| reads_alike(&without(lines)));
    }
    (!dropped.is_empty()).then(|| (without(&dropped), dropped.len()))
}

fn drop_all_possible(
    suspects: &[u32],
    dropped: &mut HashSet<u32>,
    is_harmless: &dyn Fn(&HashSet<u32>) -> bool,
) {
    let more: HashSet<u32> = dropped.iter().chain(suspects).copied().collect();
    if is_harmless(&more) {
        *dropped = more;
    } else if suspects.len() > 1 {
        let (first, second) = suspects.split_at(suspects.len() / 2);
        drop_all_possible(first, dropped, is_harmless);
        drop_all_possible(second, dropped, is_harmless);
    }
}

fn lines_read(parses: &[Parsed<'_>]) -> HashSet<u32> {
    let errors = parses.iter().filter(|parsed| parsed.status == Status::DeviceError);
    let records = parses.iter().flat_map(|parsed| &parsed.records);
    let entries = records.flat_map(|record| &record.entries).map(|entry| entry.line);
    entries.chain(errors.map(|parsed| parsed.line)).collect()
}

fn is_sentence(line: &str) -> bool {
    let common = ["the", "is", "are", "was", "we", "i", "our", "this", "it", "please", "thanks"];
    let mut words = line.split([' ', ',']);
    !line.trim().contains("  ")
        && words.any(|word| common.iter().any(|common| common.eq_ignore_ascii_case(word)))
}

/// tcpdump's hex dump holds addresses and payload.
fn is_packet(line: &str) -> bool {
    matches!(line.trim_start().as_bytes(), [b'0', b'x', _, _, _, b'0', b':', ..])
}

fn is_rule(line: &str) -> bool {
    line.starts_with("====") || line.contains("--  --")
}
