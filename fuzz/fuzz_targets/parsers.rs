//! Any output is parsed, with or without its command, and each value cites a line that exists.
#![no_main]

use roce_parsers::{Entry, Input};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
    let command = first.split_once("$ ").map_or(first, |(_prompt, command)| command);
    for (command, text) in [(Some(command), rest), (None, &*text)] {
        let parses = roce_parsers::parse(&Input { command, text, cut: !text.ends_with('\n') });
        assert!(!parses.is_empty());
        let lines = text.lines().count().max(1) as u32;
        let records = parses.iter().flat_map(|parsed| &parsed.records);
        for entry in records.flat_map(|record| &record.entries) {
            assert!(entry.line < lines || entry.line == Entry::TYPED, "{entry:?}");
        }
    }
});
