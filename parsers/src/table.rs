//! Columns, as a rule of dashes lays them out. Positions count characters, not bytes.

use std::borrow::Cow;

/// What a narrow terminal puts at the end of a clipped cell.
pub const CLIP: char = '…';

/// More than any table has. Columns past it are read as one.
pub const MOST_COLUMNS: usize = 64;

/// Whether the trimmed line is dashes, in one run or several.
pub fn is_rule(line: &str) -> bool {
    line.starts_with('-') && line.chars().all(|c| matches!(c, '-' | ' ' | CLIP)) && line.len() > 1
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
    std::iter::from_fn(move || {
        let from = at + bytes[at..].iter().position(|byte| !byte.is_ascii_whitespace())?;
        let ends = |&at: &usize| match bytes[at] {
            b' ' => gap == 1 || bytes.get(at + 1).is_none_or(u8::is_ascii_whitespace),
            byte => byte == b'\t',
        };
        at = (from..bytes.len()).find(ends).unwrap_or(bytes.len());
        characters += if ascii { from - counted } else { line[counted..from].chars().count() };
        counted = from;
        Some(Chunk { text: &line[from..at], start: characters })
    })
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
    pub fn append(&mut self, joint: &str, part: &'a str, line: u32, cut: bool) {
        let unclipped = part.trim_end_matches(CLIP);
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
