//! Sorts the pieces of a row into NVUE's columns, which are two spaces apart.

use crate::number;
use crate::table::{Chunk, MOST_COLUMNS, chunks};

pub struct Columns {
    starts: Vec<usize>,
    /// Mail or a web page has squeezed every run of spaces to one.
    squeezed: bool,
}

impl Columns {
    pub fn from_rule(rule: &str) -> Self {
        let mut starts = Vec::with_capacity(16);
        starts.extend(chunks(rule, 1).take(MOST_COLUMNS).map(|dashes| dashes.start));
        let has_gap = rule.trim_ascii().as_bytes().windows(2).any(|pair| pair == b"  ");
        Self { squeezed: starts.len() > 1 && !has_gap, starts }
    }

    /// For a table whose rule was filtered away.
    pub fn from_header(header: &str) -> Self {
        Self {
            starts: chunks(header, 2).take(MOST_COLUMNS).map(|name| name.start).collect(),
            squeezed: false,
        }
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn start(&self, column: usize) -> usize {
        self.starts.get(column).copied().unwrap_or(0)
    }

    pub fn is_squeezed(&self) -> bool {
        self.squeezed
    }

    /// The column that a piece starts in, allowing for rows that were retyped a little askew.
    pub fn at(&self, position: usize) -> usize {
        self.starts.iter().rposition(|&start| start <= position + 2).unwrap_or(0)
    }

    pub fn is_aligned(&self, piece: &Chunk) -> bool {
        self.starts.contains(&piece.start) || piece.start > self.start(self.len().saturating_sub(1))
    }

    /// Fills `cells` with each piece of the line and its column. False if they cannot be placed.
    pub fn place<'a>(&self, line: &'a str, cells: &mut Vec<(usize, Chunk<'a>)>) -> bool {
        cells.clear();
        if self.squeezed {
            cells.extend(squeezed_values(line).enumerate());
            return cells.len() == self.len();
        }
        let mut in_turn = true;
        for (column, piece) in chunks(line, 2).enumerate() {
            in_turn &= self.starts.get(column) == Some(&piece.start);
            cells.push((column, piece));
        }
        if in_turn && cells.len() == self.len() {
            return true;
        }
        let aligned = cells.iter().all(|(_, piece)| self.is_aligned(piece));
        if aligned || cells.len() != self.len() {
            cells.iter_mut().for_each(|(column, piece)| *column = self.at(piece.start));
        }
        aligned || cells.windows(2).all(|pair| pair[0].0 < pair[1].0 || pair[0].0 + 1 == self.len())
    }
}

/// Words, with each size joined to its unit.
pub fn squeezed_values(line: &str) -> impl Iterator<Item = Chunk<'_>> {
    let mut words = chunks(line, 1).peekable();
    std::iter::from_fn(move || {
        let word = words.next()?;
        let from = crate::text::offset_in(line, word.text)?;
        let with = |next: &Chunk| line.get(from..from + word.text.len() + 1 + next.text.len());
        let joined = words.peek().and_then(with).filter(|both| {
            word.text.ends_with(',')
                || *both == "strict priority"
                || number::quantity(both).is_some()
        });
        if joined.is_some() {
            words.next();
        }
        Some(Chunk { text: joined.unwrap_or(word.text), ..word })
    })
}
