//! Counters printed as a name and a count.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_till1;
use nom::character::complete::one_of;
use nom::combinator::{consumed, opt, peek, verify};
use nom::sequence::terminated;

use crate::grammar::{Fit, blanks, remark, whole};
use crate::host::counter_names;
use crate::host::wrapping::{self, Margin, NOT_A_COUNT};
use crate::output::Output;
use crate::text::Line;
use crate::{Entry, Field, Value};

/// A counter's name, and the blanks, `:` or `=` after it.
fn name(input: &str) -> Fit<'_, &str> {
    let word = take_till1(|c| matches!(c, ' ' | '\t' | ':' | '='));
    terminated(verify(word, counter_names::is_name), (blanks, opt(one_of(":=")), blanks))
        .parse(input)
}

/// A count, as printed and as a number, before the next name or the end of the line.
fn count(input: &str) -> Fit<'_, (&str, u64)> {
    let follows = peek(alt((terminated(one_of(" \t").map(|_| ""), (blanks, name)), remark)));
    terminated(consumed(whole), (follows, blanks)).parse(input)
}

/// The name of the counter that the line starts with.
pub fn first_name(line: &str) -> Option<&str> {
    Some(terminated(name, count).parse(line).ok()?.1)
}

/// Reads `name count` pairs, one or many to a line.
#[derive(Default)]
pub struct Pairs<'a> {
    /// A name that ended its line, as when a mailer wraps between a name and its count.
    waiting: Option<(&'a str, Line<'a>)>,
    margin: Margin,
}

impl<'a> Pairs<'a> {
    pub fn read(&mut self, out: &mut Output<'a, '_>, line: Line<'a>, mut text: &'a str) {
        let is_digits = counter_names::is_digits(crate::text::first_word(text));
        match self.waiting {
            Some((name, _)) if is_digits => {
                self.waiting = None;
                text = self.put(out, line, name, text);
            }
            Some(_) => {
                self.lacks_count(out);
                // What starts the line may be the rest of that name, so its count is nobody's.
                if line.indent() == 0 {
                    text = text
                        .split_once([' ', '\t'])
                        .map_or("", |(_, rest)| rest.trim_ascii_start());
                    text = count(text).map_or(text, |(rest, _)| rest);
                }
            }
            None if is_digits => {
                let rest = text.trim_start_matches(|c: char| c.is_ascii_digit()).trim_ascii_start();
                if rest.is_empty() || name(rest).is_ok() {
                    wrapping::doubt_last_value(out, line);
                }
                text = rest;
            }
            None => {}
        }
        while let Ok((rest, name)) = name(text) {
            if rest.is_empty() {
                self.waiting = Some((name, line));
                return;
            }
            text = self.put(out, line, name, rest);
        }
        // The first letters of a name, after the last count of a long line.
        if text.len() < line.trimmed().len()
            && !text.is_empty()
            && line.text.len() > 40
            && text.bytes().all(|byte| byte.is_ascii_lowercase())
        {
            self.waiting = Some((text, line));
        }
    }

    /// Puts the count that `text` starts with, and returns what follows the count.
    fn put(
        &mut self,
        out: &mut Output<'a, '_>,
        line: Line,
        name: &'a str,
        text: &'a str,
    ) -> &'a str {
        let Ok((rest, (digits, count))) = count(text) else {
            if counter_names::rdma(name).is_some() || text.starts_with(|c: char| c.is_ascii_digit())
            {
                out.misfit(line.number, NOT_A_COUNT);
            }
            return "";
        };
        let field = counter_names::rdma_in(out.text(), name).unwrap_or(Field::Other);
        out.add_from(digits, Entry::new(field, name, Value::Count(count), line.number));
        if rest.is_empty() {
            self.margin.note(line, digits);
        }
        rest
    }

    pub fn close(mut self, out: &mut Output) {
        self.lacks_count(out);
        self.margin.close(out);
    }

    /// No count will come for a name that is waiting.
    pub fn lacks_count(&mut self, out: &mut Output) {
        // A device's name, echoed before its counters, is no counter.
        let is_counter = |(name, line): &(&str, Line)| {
            line.text != *name || !name.ends_with(|c: char| c.is_ascii_digit())
        };
        if let Some((_, line)) = self.waiting.take().filter(is_counter) {
            self.margin.cut_short(out, line);
        }
    }
}
