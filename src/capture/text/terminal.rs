//! Plays a log's control characters line by line, so that every line keeps its number.

use super::screen::Screen;
use super::stamps;
use crate::capture::limits::{self, FILE_BYTES};
use crate::encoding::Unreadable;

const PAGER: &str = "--More--";
/// A shell turns bracketed paste on while a command is being edited, and off to run it.
const EDITING: [&str; 2] = ["\x1b[?2004h", "\x1b[?2004l"];
const MOST_EDITED_LINES: usize = 1000;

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
    let mut lines = text.split_inclusive('\n');
    while let Some(line) = lines.next() {
        let body = line.trim_end_matches(['\n', '\r']);
        if !has_controls(body) {
            shown.extend([without_pager(body), if body == line { "" } else { "\n" }]);
            continue;
        }
        let more = edited_lines(line, lines.clone());
        let together: Vec<&str> = [line].into_iter().chain(lines.by_ref().take(more)).collect();
        draw(&together, &mut shown);
        if shown.len() as u64 > FILE_BYTES {
            let line = shown.lines().count() as u32;
            return Err(Unreadable { line, cause: limits::over("the text", FILE_BYTES) });
        }
    }
    Ok(shown)
}

/// How many more lines belong to a command whose editing starts on `line`. A shell moves up and
/// down among them to redraw a long or pasted command.
fn edited_lines<'a>(line: &str, rest: impl Iterator<Item = &'a str>) -> usize {
    let [on, off] = EDITING;
    if line.rsplit_once(on).is_none_or(|(_, after)| after.contains(off)) {
        return 0;
    }
    let mut rest = rest.take(MOST_EDITED_LINES).enumerate();
    match rest.find(|(_, line)| line.contains(on) || line.contains(off)) {
        Some((at, line)) if stamps::split(line).1.starts_with(off) || line.contains(on) => at,
        Some((at, _)) => at + 1,
        None => 0,
    }
}

fn draw(lines: &[&str], shown: &mut String) {
    let mut screen = Screen::new(lines[0].contains(EDITING[0]));
    // A logger's timestamp was never on the screen, so a carriage return must not reach it.
    lines.iter().for_each(|line| screen.play(stamps::split(line).1));
    let mut rows = screen.finish();
    for line in lines {
        let row = rows.next().unwrap_or_default();
        let end = if line.ends_with(['\n', '\r']) { "\n" } else { "" };
        shown.extend([stamps::split(line).0, without_pager(&row), end]);
    }
}

/// Loggers that drop control characters keep the pager's prompt and the spaces that erased it.
fn without_pager(line: &str) -> &str {
    let Some(rest) = line.trim_start().strip_prefix(PAGER) else { return line };
    let share = rest.strip_prefix('(').and_then(|rest| rest.split_once("%)"));
    let rest = share.map_or(rest, |(_, rest)| rest);
    let width = line.len() - rest.len();
    rest.get(width..).filter(|_| rest[..width].trim().is_empty()).unwrap_or(rest)
}
