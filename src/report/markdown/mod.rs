//! The report for a ticket. Every value is escaped unless a filter has put it in code.

use minijinja::Value;
use serde::Serialize;

use super::Report;
use super::templates::{self, Template};
use super::view::View;
use crate::phrases::inert;

pub fn render(report: &Report) -> String {
    let templates = [
        ("report.md", include_str!("report.md")),
        ("timeline.md", include_str!("timeline.md")),
        ("sign_off.md", include_str!("sign_off.md")),
    ];
    document(&templates, &View::of(report))
}

/// Renders the first template, which may use the others.
pub fn document(templates: &[Template], context: &impl Serialize) -> String {
    let mut environment = templates::environment();
    environment.set_formatter(|out, _, value| {
        let text = value.to_string();
        Ok(out.write_str(&if value.is_safe() { text } else { escaped(&text) })?)
    });
    environment.add_filter("code", |text: &str| Value::from_safe_string(code(text)));
    environment.add_filter("prose", |text: &str| templates::prose(text.trim(), escaped_part, code));
    environment.add_filter("fenced", |lines: Vec<String>| Value::from_safe_string(fenced(&lines)));
    templates::render(environment, templates, context)
}

/// Text that stays text in a paragraph, a heading, a list or a table's cell.
pub fn escaped(text: &str) -> String {
    escaped_part(text.trim())
}

fn escaped_part(text: &str) -> String {
    let text = inert(text);
    let mut out = String::with_capacity(text.len());
    let after_digits = text.find(|c: char| !c.is_ascii_digit());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let in_word =
            || before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        let acts = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '&' | '|' | '~' | '#' | '$' | '@' => true,
            '_' => !in_word(),
            '-' | '+' | '=' => at == 0,
            // These would make a link of a bare address, or start a numbered list.
            ':' => after.starts_with("//"),
            '.' if before.ends_with("www") => true,
            '.' | ')' => at > 0 && Some(at) == after_digits && after.starts_with(' '),
            _ => false,
        };
        out.extend(acts.then_some('\\').into_iter().chain([c]));
    }
    out
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

/// Not for a table, whose bars split even code.
fn code(text: &str) -> String {
    let ticks = "`".repeat(longest_backtick_run(text) + 1);
    let pad = if ticks.len() > 1 || text.is_empty() { " " } else { "" };
    format!("{ticks}{pad}{}{pad}{ticks}", inert(text))
}

pub fn fenced(lines: &[String]) -> String {
    let text = lines.iter().map(|line| inert(line)).collect::<Vec<_>>().join("\n");
    let fence = "`".repeat(longest_backtick_run(&text).max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_names_are_left_as_they_are() {
        for text in ["leaf-7 swp1s0", "mlx5_0", "10.0.0.1", "14.3 MB (3 of 4)", "47%"] {
            assert_eq!(escaped(text), text);
        }
    }

    #[test]
    fn nothing_starts_a_block_a_link_or_a_cell() {
        assert_eq!(escaped("- a|b\n# c"), "\\- a\\|b\u{fffd}\\# c");
        assert_eq!(escaped("1. _a_ www.b x://c"), r"1\. \_a\_ www\.b x\://c");
    }

    #[test]
    fn code_is_closed_only_by_its_own_ticks() {
        assert_eq!(code("`a``"), "``` `a`` ```");
        assert_eq!(fenced(&["````".into()]), "`````text\n````\n`````");
    }
}
