//! A terminal one line high, so that every line keeps its number in the file.

use vte::{Params, Parser, Perform};

use crate::capture::limits::{self, FILE_BYTES};
use crate::encoding::Unreadable;

/// No sequence moves the cursor further past the text than a wide screen would allow.
const WIDEST_SCREEN: usize = 512;
const NARROWEST_SCREEN: usize = 60;
/// Editing happens on command lines. Past this length it is ignored, which bounds its cost.
const LONGEST_EDITED_LINE: usize = 8192;
const PAGER: &str = "--More--";

fn has_controls(text: &str) -> bool {
    let control = |byte: u8| (byte < 0x20) & (byte != b'\n') & (byte != b'\t') | (byte == 0x7f);
    // No early exit within a chunk, so that the compiler can vectorise it.
    text.as_bytes().chunks(256).any(|chunk| chunk.iter().fold(false, |any, &b| any | control(b)))
}

pub(super) fn is_needed(text: &str) -> bool {
    has_controls(text) || memchr::memmem::find(text.as_bytes(), PAGER.as_bytes()).is_some()
}

pub(super) fn play(text: &str) -> Result<String, Unreadable> {
    let mut shown = String::with_capacity(text.len());
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        if shown.len() as u64 > FILE_BYTES {
            return Err(Unreadable { line: number, cause: limits::over("the text", FILE_BYTES) });
        }
        let body = line.trim_end_matches(['\n', '\r']);
        if has_controls(body) {
            // A fresh parser, so that an unfinished sequence cannot swallow the lines after it.
            let mut row = Row::default();
            Parser::new().advance(&mut row, body.as_bytes());
            shown.push_str(without_pager(&row.finish()));
        } else {
            shown.push_str(without_pager(body));
        }
        if body.len() < line.len() {
            shown.push('\n');
        }
    }
    Ok(shown)
}

/// Loggers that drop control characters keep the pager's prompt and the spaces that erased it.
fn without_pager(line: &str) -> &str {
    let Some(rest) = line.trim_start().strip_prefix(PAGER) else { return line };
    let share = rest.strip_prefix('(').and_then(|rest| rest.split_once("%)"));
    let rest = share.map_or(rest, |(_, rest)| rest);
    let width = line.len() - rest.len();
    rest.get(width..).filter(|_| rest[..width].trim().is_empty()).unwrap_or(rest)
}

#[derive(Default)]
struct Row {
    cells: Vec<char>,
    cursor: usize,
    /// Where the screen row that holds the cursor starts, once a typed command has wrapped.
    wrapped_at: usize,
    just_printed: bool,
    edited: bool,
    /// Inside the window title of `screen` or tmux, which vte takes for text.
    in_title: bool,
}

impl Row {
    /// At the right margin a shell prints one more character and returns to the start of the
    /// new row, which looks like a return to the start of the line.
    fn is_wrapping(&self) -> bool {
        self.just_printed
            && self.cursor == self.cells.len()
            && self.cursor > self.wrapped_at + NARROWEST_SCREEN
            && self
                .cells
                .windows(2)
                .take(WIDEST_SCREEN)
                .any(|pair| matches!(pair, ['$' | '#', ' ']))
    }

    fn move_to(&mut self, column: usize) {
        self.cursor = column.min(self.cells.len().max(WIDEST_SCREEN));
        self.edited = true;
    }

    fn blank(&mut self, from: usize, to: usize) {
        self.cells.iter_mut().take(to).skip(from).for_each(|cell| *cell = ' ');
    }

    fn finish(self) -> String {
        let (first, last) = self.cells.split_at(self.wrapped_at.min(self.cells.len()));
        let redrawn = first.get(..8).is_some_and(|prompt| last.starts_with(prompt));
        let mut line: String = if redrawn { last } else { &self.cells }.iter().collect();
        if self.edited {
            line.truncate(line.trim_end().len());
        }
        line
    }
}

impl Perform for Row {
    fn print(&mut self, c: char) {
        if self.in_title || c.is_control() {
            return;
        }
        if self.cells.len() <= self.cursor {
            self.cells.resize(self.cursor + 1, ' ');
        }
        self.cells[self.cursor] = c;
        self.cursor += 1;
        self.just_printed = true;
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            // A tab stays a tab: it separates the columns of several outputs.
            b'\t' if self.cursor >= self.cells.len() => {
                self.cells.resize(self.cursor, ' ');
                self.cells.push('\t');
                self.cursor += 1;
            }
            b'\t' => self.move_to((self.cursor / 8 + 1) * 8),
            0x08 => self.move_to(self.cursor.saturating_sub(1)),
            b'\r' => {
                if self.is_wrapping() {
                    self.wrapped_at = self.cursor - 1;
                }
                self.move_to(self.wrapped_at);
            }
            _ => {}
        }
        self.just_printed = false;
    }

    fn csi_dispatch(&mut self, params: &Params, private: &[u8], _ignore: bool, action: char) {
        if !private.is_empty() || action == 'm' || self.cells.len() > LONGEST_EDITED_LINE {
            return;
        }
        let param = |n| params.iter().nth(n).map_or(0, |param| usize::from(param[0]));
        let count = param(0).clamp(1, WIDEST_SCREEN);
        let (at, end) = (self.cursor.min(self.cells.len()), self.cells.len());
        match (action, param(0)) {
            ('C', _) => self.move_to(self.cursor + count),
            ('D', _) => self.move_to(self.cursor.saturating_sub(count)),
            ('G', _) => self.move_to(count - 1),
            ('H' | 'f', _) => self.move_to(param(1).saturating_sub(1)),
            ('A', _) if self.wrapped_at > 0 => {
                self.move_to(self.cursor.saturating_sub(self.wrapped_at));
                self.wrapped_at = 0;
            }
            ('K' | 'J', 0) => self.cells.truncate(at),
            ('K' | 'J', 1) => self.blank(0, self.cursor + 1),
            ('K' | 'J', 2) => self.cells.clear(),
            ('X', _) => self.blank(at, at + count),
            ('P', _) => drop(self.cells.drain(at..end.min(at + count))),
            ('@', _) => drop(self.cells.splice(at..at, std::iter::repeat_n(' ', count))),
            _ => {}
        }
        self.just_printed = false;
    }

    fn esc_dispatch(&mut self, _intermediates: &[u8], _ignore: bool, byte: u8) {
        self.in_title = byte == b'k';
    }
}
