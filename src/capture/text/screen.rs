//! As much of a terminal as one line of a log needs, or the few lines of one edited command.

use vte::{Params, Parser, Perform};

/// No sequence moves the cursor further past the text than a wide screen would allow.
const WIDEST: usize = 512;
const NARROWEST: usize = 60;
/// Editing happens on command lines. Past this length it is ignored, which bounds its cost.
const LONGEST_EDITED_LINE: usize = 8192;

#[derive(Default)]
pub(super) struct Screen {
    /// Each is as long as its text, however many rows that took.
    lines: Vec<Vec<char>>,
    line: usize,
    cursor: usize,
    /// Known once a typed command has wrapped.
    width: Option<usize>,
    is_editing: bool,
    just_printed: bool,
    moved: bool,
    /// Inside the window title of `screen` or tmux, which vte takes for text.
    in_title: bool,
}

impl Screen {
    pub fn new(is_editing: bool) -> Self {
        Self { lines: vec![Vec::new()], is_editing, ..Self::default() }
    }

    pub fn play(&mut self, line: &str) {
        // A fresh parser, so that an unfinished sequence cannot swallow the lines after it.
        Parser::new().advance(self, line.trim_end_matches(['\n', '\r']).as_bytes());
        (self.in_title, self.just_printed) = (false, false);
        match self.width.map(|width| self.row_start() + width) {
            Some(below) if below < self.lines[self.line].len() => self.cursor = below,
            _ => (self.line, self.cursor) = (self.line + 1, 0),
        }
        self.lines.resize(self.lines.len().max(self.line + 1), Vec::new());
    }

    pub fn finish(self) -> impl Iterator<Item = String> {
        self.lines.into_iter().map(move |cells| {
            // What looked like wrapping may have been the prompt, drawn again.
            let (first, rest) = cells.split_at(self.width.unwrap_or(0).min(cells.len()));
            let redrawn = first.get(..8).is_some_and(|prompt| rest.starts_with(prompt));
            let line: String = if redrawn { rest } else { &cells }.iter().collect();
            if self.moved { line.trim_end().to_owned() } else { line }
        })
    }

    fn row_start(&self) -> usize {
        self.width.map_or(0, |width| self.cursor - self.cursor % width)
    }

    /// At the right margin a shell prints one more character and returns to the start of the
    /// new row, which looks like a return to the start of the line.
    fn is_wrapping(&self) -> bool {
        let cells = &self.lines[self.line];
        let has_prompt =
            || cells.windows(2).take(WIDEST).any(|two| matches!(two, ['$' | '#', ' ']));
        self.just_printed
            && self.cursor == cells.len()
            && (NARROWEST..WIDEST).contains(&self.cursor)
            && (self.is_editing || has_prompt())
    }

    fn move_to(&mut self, at: usize) {
        self.cursor = at.min(self.lines[self.line].len().max(WIDEST));
        self.moved = true;
    }

    fn move_up(&mut self) {
        match self.width.and_then(|width| self.cursor.checked_sub(width)) {
            Some(above) => self.cursor = above,
            None if self.line > 0 => {
                self.line -= 1;
                let last = self.lines[self.line].len().saturating_sub(1);
                self.cursor += self.width.map_or(0, |width| last - last % width);
            }
            None => {}
        }
    }

    /// The cells from `from` to the end of the cursor's row, or of the text and `spare` more.
    fn row_from(&mut self, from: usize, spare: usize) -> &mut [char] {
        let text = self.lines[self.line].len().max(self.cursor + 1) + spare;
        let end = self.width.map_or(text, |width| text.min(self.row_start() + width));
        let cells = &mut self.lines[self.line];
        cells.resize(cells.len().max(end), ' ');
        self.moved = true;
        &mut cells[from..end]
    }
}

impl Perform for Screen {
    fn print(&mut self, c: char) {
        if self.in_title || c.is_control() && c != '\t' {
            return;
        }
        let cells = &mut self.lines[self.line];
        cells.resize(cells.len().max(self.cursor + 1), ' ');
        cells[self.cursor] = c;
        self.cursor += 1;
        self.just_printed = true;
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            // A tab stays a tab: it separates the columns of several outputs.
            b'\t'
                if self.lines[self.line]
                    .iter()
                    .skip(self.cursor)
                    .take(WIDEST)
                    .all(|&c| c == ' ') =>
            {
                self.print('\t');
            }
            b'\t' => self.move_to((self.cursor / 8 + 1) * 8),
            0x08 => self.move_to(self.cursor.saturating_sub(1)),
            b'\r' => {
                if self.width.is_none() && self.is_wrapping() {
                    self.width = Some(self.cursor - 1);
                }
                self.move_to(self.row_start());
            }
            _ => {}
        }
        self.just_printed = false;
    }

    fn csi_dispatch(&mut self, params: &Params, private: &[u8], _ignore: bool, action: char) {
        let too_long = self.lines[self.line].len() > LONGEST_EDITED_LINE;
        if !private.is_empty() || action == 'm' || too_long {
            return;
        }
        let param = |n| params.iter().nth(n).map_or(0, |param| usize::from(param[0]));
        let (count, at, start) = (param(0).clamp(1, WIDEST), self.cursor, self.row_start());
        match (action, param(0)) {
            ('A', _) => (0..count).for_each(|_| self.move_up()),
            ('C', _) => self.move_to(at + count),
            ('D', _) => self.move_to(at.saturating_sub(count)),
            ('G', _) => self.move_to(start + count - 1),
            ('H' | 'f', _) => self.move_to(param(1).saturating_sub(1)),
            ('J', 0) => self.lines[self.line].truncate(at),
            ('K', 0) => {
                self.row_from(at, 0).fill(' ');
                // Unless more rows follow, the text now ends here.
                let cells = &mut self.lines[self.line];
                if cells[at..].iter().all(|&c| c == ' ') && (at > start || start == 0) {
                    cells.truncate(at);
                }
            }
            ('K' | 'J', 1) => self.row_from(start, 0)[..=at - start].fill(' '),
            ('K' | 'J', 2) => self.row_from(start, 0).fill(' '),
            ('X' | 'P' | '@', _) => {
                let row = self.row_from(at, if action == '@' { count } else { 0 });
                let count = count.min(row.len());
                row.rotate_right(if action == '@' { count } else { 0 });
                row[..count].fill(' ');
                row.rotate_left(if action == 'P' { count } else { 0 });
            }
            _ => {}
        }
        self.just_printed = false;
    }

    fn esc_dispatch(&mut self, _intermediates: &[u8], _ignore: bool, byte: u8) {
        self.in_title = byte == b'k';
    }
}
