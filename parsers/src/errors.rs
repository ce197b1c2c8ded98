//! A device's complaints.

use crate::command::Command;
use crate::output::Passage;
use crate::text::Lines;
use crate::{Parsed, Status};

/// How messages start that only a device or a shell prints.
const OPENINGS: &[&str] = &[
    "Error: The requested item does not exist",
    "Error: Ambiguous Command",
    "Error: Invalid Command",
    "Invalid Command",
    "NVUE Service temporarily unavailable",
    "Usage: nv",
    "-E- ",
    "sudo: ",
    "Sorry, user ",
    "Sorry, try again",
    "No IB devices found",
    "Failed to get IB devices list",
    "Wrong device name",
    "netlink error: ",
    "no stats available",
    "% Invalid",
    "% Incomplete",
    "% Ambiguous",
    "% Permission denied",
    "% This is an unconverted",
    "% Unavailable command",
    "% Error",
    "%Error",
    "Syntax error",
    "Cmd exec error",
    "Port doesn't exist",
    "Error: No such command",
];

/// How `program: ...` ends when the program failed.
const ENDINGS: &[&str] = &[
    "command not found",
    ": not found",
    "Permission denied",
    "No such device",
    "No such file or directory",
    "Operation not permitted",
    "Operation not supported",
    "Input/output error",
    "Invalid argument",
    "Connection refused",
    "Connection timed out",
    "No route to host",
];

/// Whether this trimmed line is an error, whatever was typed.
#[inline]
pub fn is_error(line: &str) -> bool {
    // Rows of numbers and JSON are most of a capture, and no message starts or ends as they do.
    let is_data = |byte: &u8| matches!(byte, b'0'..=b'9' | b'"' | b'{' | b'}' | b',');
    let (first, last) = (line.as_bytes().first(), line.as_bytes().last());
    let is_counter = last.is_some_and(is_data)
        && first.is_some_and(|first| !matches!(first, b'-' | b's' | b'A'..=b'Z'));
    // Nor does one end in a size.
    let is_cell =
        matches!(line.as_bytes(), [.., b' ', b'K' | b'M' | b'G', b'B']) || line.ends_with(" Bytes");
    let is_cell = is_cell && first.is_some_and(|first| first.is_ascii_lowercase());
    !is_counter && !is_cell && !first.is_some_and(is_data) && is_message(line)
}

fn is_message(line: &str) -> bool {
    let (first, last) = (line.as_bytes().first(), line.as_bytes().last());
    let between = |start, end| line.starts_with(start) && line.trim_end_matches('.').ends_with(end);
    OPENINGS.iter().any(|opening| opening.as_bytes().first() == first && line.starts_with(opening))
        || ENDINGS.iter().any(|ending| ending.as_bytes().last() == last && line.ends_with(ending))
            && line.contains(": ")
        || between("Device \"", "does not exist")
        || between("IB device '", "wasn't found")
        || line.starts_with("Cannot find device \"")
        || line.starts_with("Command '") && line.contains("' not found")
        || line.starts_with("zsh: command not found")
        || line.contains(" is not in the sudoers file")
}

/// Whether an error here can be a device's answer to a read. A failed `ls` is not, and nor is one
/// line of some long file.
pub fn could_be_refusal(commands: &[Command], block: Passage) -> bool {
    let is_noise = |command: &Command| {
        command.is(&["ls", "ll", "cd", "exit", "which", "man", "vi", "vim", "history"])
    };
    let lines = || Lines::new(block.text, 0).filter(|line| !line.text.is_empty());
    let is_brief =
        || lines().nth(12).is_none() || lines().take(2).any(|line| is_error(line.trimmed()));
    (commands.is_empty() || !commands.iter().all(is_noise)) && is_brief()
}

/// A looser test, for a known command that printed nothing readable.
pub fn complaint(block: Passage<'_>) -> Option<(&str, u32)> {
    const WORDS: &[&str] = &[
        "error",
        "usage:",
        "failed",
        "cannot",
        "can't",
        "unable",
        "invalid",
        "unknown",
        "denied",
        "not supported",
        "unsupported",
        "not found",
        "not running",
        "timed out",
        "forbidden",
        "bad command",
        "permission",
        "must be root",
    ];
    let lines = Lines::new(block.text, block.first_line).filter(|line| !line.text.is_empty());
    lines.take(3).map(|line| (line.trimmed(), line.number)).find(|(line, _)| {
        let line = line.to_ascii_lowercase();
        WORDS.iter().any(|word| line.contains(word))
    })
}

pub fn parsed(words: &str, line: u32) -> Parsed<'_> {
    let message = Some(words.into());
    Parsed { view: "", status: Status::DeviceError, line, message, records: Vec::new() }
}
