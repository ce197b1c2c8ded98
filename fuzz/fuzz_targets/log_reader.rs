//! Any bytes are read or refused, and every line that is read can be cited.
#![no_main]

use roce_triage::{capture, clock};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let capture = capture::from_bytes("input", bytes.to_vec());
    assert!(!capture.blocks.is_empty() || !capture.skipped.is_empty());
    for block in capture.blocks.iter().take(100) {
        let lines = 1..=capture.sources[block.source].text.lines().count() as u32;
        assert!(lines.contains(&block.line));
        for (index, line) in (0..).zip(capture.output(block).lines()) {
            assert!(lines.contains(&block.line_number(index)));
            assert!(!line.contains('\x1b'));
            clock::Timestamp::parse(line);
        }
    }
});
