//! Reads the format that [`super::writer`] writes.

use std::time::Duration;

use super::writer::{FORMAT, TITLE};
use super::{Block, Outcome, Output};
use crate::clock::Timestamp;
use crate::encoding::Unreadable;

pub(super) fn is_saved(text: &str) -> bool {
    text.strip_prefix(TITLE).is_some_and(|rest| rest.trim_start().starts_with("format:"))
}

struct Header<'a> {
    marker: &'a str,
    device: &'a str,
    named: bool,
}

fn header(text: &str) -> Result<Header<'_>, Unreadable> {
    let field = |key: &str| {
        let mut lines = text.lines().take_while(|line| !line.trim().is_empty());
        let value = lines.find_map(|line| line.strip_prefix(key)?.strip_prefix(':'));
        let cause = format!("the capture's header has no `{key}`");
        value.map(str::trim).filter(|value| !value.is_empty()).ok_or(Unreadable { line: 1, cause })
    };
    let format = field("format")?;
    if !format.parse().is_ok_and(|format: u32| (1..=FORMAT).contains(&format)) {
        let cause = format!("capture format {format} needs a newer roce-triage");
        return Err(Unreadable { line: 2, cause });
    }
    let named = field("named") != Ok("no");
    Ok(Header { marker: field("marker")?, device: field("device")?, named })
}

pub(super) fn blocks(text: &str) -> Result<Vec<Block>, Unreadable> {
    let Header { marker, device, named } = header(text)?;
    let mut blocks: Vec<Block> = Vec::new();
    let (mut end, mut open) = (0, false);
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let start = end;
        end += line.len();
        let field = line.strip_prefix(marker).map(|rest| rest.split_once(':').unwrap_or_default());
        let field = field.map(|(key, value)| (key.trim(), value.trim()));
        if let Some(("command", command)) = field {
            open = true;
            blocks.push(Block {
                named,
                command: (!command.is_empty()).then(|| command.to_owned()),
                outcome: Outcome::Failed("the capture stops here".to_owned()),
                output: Output::Span { bytes: end..end, first_line: number + 1 },
                ..Block::new(device, number)
            });
            continue;
        }
        let Some(block) = blocks.last_mut().filter(|_| open) else { continue };
        let Some((key, value)) = field else {
            if let Output::Span { bytes, first_line } = &mut block.output {
                if bytes.start == bytes.end {
                    (bytes.start, *first_line) = (start, number);
                }
                bytes.end = end;
            }
            block.cut = !line.ends_with('\n');
            continue;
        };
        match key {
            "time" => block.time = Timestamp::parse(value),
            "phase" => block.phase = Some(value.to_owned()),
            "duration-ms" => block.duration = value.parse().ok().map(Duration::from_millis),
            "cut" => block.cut = true,
            "exit" => block.outcome = value.parse().map_or(Outcome::Unknown, Outcome::Exit),
            "failed" => block.outcome = Outcome::Failed(value.to_owned()),
            // A later release may add fields within the same format.
            _ => {}
        }
        open = !matches!(key, "exit" | "failed");
    }
    for block in blocks.iter_mut().filter(|block| block.cut) {
        // The writer ended the cut line so that its own next line could start.
        if let Output::Span { bytes, .. } = &mut block.output {
            bytes.end -= usize::from(text[bytes.clone()].ends_with('\n'));
        }
    }
    Ok(blocks)
}
