//! Lines of terminal text, in which nothing from a device can act on the terminal.

use anstyle::Style;

pub const WIDTH: usize = 100;

pub const BOLD: Style = Style::new().bold();

pub struct Page {
    text: String,
    styled: bool,
}

/// Control characters, and those that reorder text, become visible.
pub fn inert(text: &str) -> String {
    let acts =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace('\t', " ").replace(acts, "\u{fffd}")
}

/// Cut to a number of columns, with `…` at the end when anything is lost.
pub fn clipped(text: &str, width: usize) -> String {
    if text.chars().count() <= width {
        return text.to_owned();
    }
    text.chars().take(width.saturating_sub(1)).chain(['…']).collect()
}

/// Cut in the middle, since a line's value and a place's line number come last.
pub fn clipped_within(text: &str, width: usize) -> String {
    let (length, head) = (text.chars().count(), width / 4);
    if length <= width {
        return text.to_owned();
    }
    let tail = text.chars().skip(length + head + 1 - width);
    text.chars().take(head).chain(['…']).chain(tail).collect()
}

/// `a, b, c and 9 more`.
pub fn some_of(names: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let count = names.len();
    let shown = if count > most + 1 { most } else { count };
    let list = names.take(shown).collect::<Vec<_>>().join(", ");
    if shown < count { format!("{list} and {} more", count - shown) } else { list }
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Page {
    pub fn new(styled: bool) -> Self {
        Self { text: String::new(), styled }
    }

    pub fn finish(self) -> String {
        self.text
    }

    pub fn blank(&mut self) {
        self.text.push('\n');
    }

    /// One line, however long: a command must stay whole to be pasted.
    pub fn line(&mut self, indent: usize, text: &str) {
        self.led(indent, Style::new(), "", text);
    }

    /// One line whose first words are styled.
    pub fn led(&mut self, indent: usize, style: Style, lead: &str, rest: &str) {
        let style = if self.styled { style } else { Style::new() };
        let line = format!("{:indent$}{style}{}{style:#}{}", "", inert(lead), inert(rest));
        self.text.push_str(line.trim_end());
        self.text.push('\n');
    }

    pub fn heading(&mut self, text: &str) {
        self.blank();
        self.led(0, BOLD, text, "");
    }

    /// Wrapped, with later lines hanging under the first word after the lead.
    pub fn paragraph(&mut self, indent: usize, style: Style, lead: &str, text: &str) {
        let hang = indent + lead.chars().count();
        let options = textwrap::Options::new(WIDTH.saturating_sub(hang).max(20))
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        for (number, line) in textwrap::wrap(&inert(text), options).iter().enumerate() {
            match number {
                0 => self.led(indent, style, lead, line),
                _ => self.line(hang, line),
            }
        }
    }

    pub fn table(
        &mut self,
        indent: usize,
        header: &[String],
        rows: impl Iterator<Item = Vec<String>>,
    ) {
        let mut table = comfy_table::Table::new();
        table.load_style(comfy_table::presets::NOTHING);
        table.set_content_arrangement(comfy_table::ContentArrangement::Dynamic);
        table.set_width((WIDTH - indent) as u16);
        if !header.is_empty() {
            table.set_header(header.iter().map(|cell| inert(cell)));
        }
        table.add_rows(rows.map(|row| row.iter().map(|cell| inert(cell)).collect::<Vec<_>>()));
        for column in table.column_iter_mut() {
            column.set_padding((0, 2));
        }
        table.lines().for_each(|line| self.line(indent, &line));
    }
}
