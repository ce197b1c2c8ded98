//! A fact is known, with the lines that prove it, or unknown, with the read that would supply it.

use super::{DeviceId, PortId};

/// One line of one block's output, both counted from 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    pub block: u32,
    pub line: u32,
}

/// Why a value proves less than it seems to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    #[default]
    None,
    /// It was worked out, as a window's length is from the traffic, or a like value stands in.
    Estimated,
    /// The truth may be anything less, as a time paused is that only a count of frames implies.
    Bound,
    /// The value was clipped, or ends a cut-off line.
    Partial,
}

/// The first few lines behind a value. They are held inline because most are never shown.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Lines {
    lines: [Line; 6],
    len: u8,
    pub doubt: Doubt,
}

impl Lines {
    pub fn of(line: Line) -> Self {
        let mut lines = Self::default();
        lines.push(line);
        lines
    }

    pub fn push(&mut self, line: Line) {
        if usize::from(self.len) < self.lines.len() && !self.as_slice().contains(&line) {
            self.lines[usize::from(self.len)] = line;
            self.len += 1;
        }
    }

    pub fn and(mut self, other: Lines) -> Self {
        other.as_slice().iter().for_each(|&line| self.push(line));
        self.doubt = self.doubt.max(other.doubt);
        self
    }

    pub fn as_slice(&self) -> &[Line] {
        &self.lines[..usize::from(self.len)]
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Proven<T> {
    pub value: T,
    pub lines: Lines,
}

impl<T> Proven<T> {
    pub fn new(value: T, lines: Lines) -> Self {
        Self { value, lines }
    }

    /// A value that follows from the evidence as a whole rather than from any one line.
    pub fn bare(value: T) -> Self {
        Self::new(value, Lines::default())
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Proven<U> {
        Proven::new(change(self.value), self.lines)
    }

    pub fn zip<U, V>(self, other: Proven<U>, join: impl FnOnce(T, U) -> V) -> Proven<V> {
        Proven::new(join(self.value, other.value), self.lines.and(other.lines))
    }

    pub fn citing(self, lines: Lines) -> Self {
        Self::new(self.value, self.lines.and(lines))
    }

    pub fn doubting(mut self, doubt: Doubt) -> Self {
        self.lines.doubt = self.lines.doubt.max(doubt);
        self
    }

    pub fn is_bound(&self) -> bool {
        self.lines.doubt == Doubt::Bound
    }
}

/// A read, by its id in the platform files, and where to make it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Need {
    pub device: DeviceId,
    pub read: &'static str,
    pub port: Option<PortId>,
}

/// Holds no [`Need`] when the fact does not apply, so that no read would supply it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unknown(pub Option<Need>);

pub const NOT_APPLICABLE: Unknown = Unknown(None);

pub type Known<T> = Result<Proven<T>, Unknown>;

/// Shorthand for a [`Known`] that rests on no one line.
pub fn bare<T>(value: T) -> Known<T> {
    Ok(Proven::bare(value))
}

/// Whether a fact is known and passes a test.
pub fn holds<T>(known: Known<T>, test: impl FnOnce(T) -> bool) -> bool {
    known.is_ok_and(|proven| test(proven.value))
}

/// The first of two sources that is known. When neither is, the first one's need stands.
pub fn either<T>(first: Known<T>, second: impl FnOnce() -> Known<T>) -> Known<T> {
    first.or_else(|unknown| {
        second().map_err(|other| if unknown.0.is_some() { unknown } else { other })
    })
}

/// A share that is zero when nothing happened, however little it is a share of.
pub fn share(part: Proven<f64>, whole: Known<f64>) -> Known<f64> {
    if part.value == 0.0 {
        return Ok(part);
    }
    Ok(part.zip(whole?, |part, whole| part / whole.max(part)))
}

/// The greatest of several values.
pub fn greatest(values: impl IntoIterator<Item = Proven<f64>>) -> Option<Proven<f64>> {
    values.into_iter().reduce(|best, next| if next.value > best.value { next } else { best })
}

/// The sum of several values, citing those that are not zero where there are any.
pub fn sum(values: impl IntoIterator<Item = Proven<f64>>) -> Option<Proven<f64>> {
    values.into_iter().reduce(|total, next| match (total.value, next.value) {
        (_, 0.0) => total,
        (0.0, _) => next,
        _ => total.zip(next, |a, b| a + b),
    })
}
