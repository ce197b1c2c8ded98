//! Columns, as a rule of dashes lays them out. Positions count characters, not bytes.

use std::borrow::Cow;

use crate::spaces;

/// What a narrow terminal puts at the end of a clipped cell.
pub const CLIP: char = '…';

/// More than any table has. Columns past it are read as one.
pub const MOST_COLUMNS: usize = 64;

/// Whether the trimmed line is dashes, in one run or several.
pub fn is_rule(line: &str) -> bool {
    // With no early exit, the compiler can check many bytes at once.
    let unclipped = || line.bytes().fold(true, |all, byte| all & matches!(byte, b'-' | b' '));
    line.starts_with('-')
        && line.len() > 1
        && (unclipped() || line.chars().all(|c| matches!(c, '-' | ' ' | CLIP)))
}

/// A piece of a line and the character that it starts at.
#[derive(Debug, Clone, Copy)]
pub struct Chunk<'a> {
    pub text: &'a str,
    pub start: usize,
}

/// The pieces of a line that runs of at least `gap` spaces set apart.
pub fn chunks(line: &str, gap: usize) -> impl Iterator<Item = Chunk<'_>> {
    let (bytes, ascii) = (line.as_bytes(), line.is_ascii());
    let (mut at, mut counted, mut characters) = (0, 0, 0);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let from = at + spaces::leading(&bytes[at..]);
            bytes.get(from)?;
            at = from + spaces::word_length(&bytes[from..]);
            while let [b' ', next, ..] = bytes[at..]
                && gap > 1
                && !next.is_ascii_whitespace()
            {
                at += 1 + spaces::word_length(&bytes[at + 1..]);
            }
            characters += if ascii { from - counted } else { line[counted..from].chars().count() };
            counted = from;
            Some(Chunk { text: &line[from..at], start: characters })
        },
    )
}

/// One value of a row, which may run over several lines.
#[derive(Debug, Clone, Default)]
pub struct Cell<'a> {
    pub text: Cow<'a, str>,
    pub line: u32,
    /// Clipped, or cut off.
    pub partial: bool,
}

impl<'a> Cell<'a> {
    /// Adds the part of the value that is on `line`.
    #[inline]
    pub fn append(&mut self, joint: &str, part: &'a str, line: u32, cut: bool) {
        let unclipped = if part.ends_with(CLIP) { part.trim_end_matches(CLIP) } else { part };
        self.partial |= cut || unclipped.len() < part.len();
        if self.text.is_empty() {
            (self.text, self.line) = (unclipped.into(), line);
        } else {
            self.text.to_mut().extend([joint, unclipped]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clip_mark_is_one_character_wide() {
        let found: Vec<_> = chunks(" ALPH…  0 Bytes   x", 2).map(|c| (c.text, c.start)).collect();
        assert_eq!(found, [("ALPH…", 1), ("0 Bytes", 8), ("x", 18)]);
    }
}
