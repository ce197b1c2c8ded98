//! Variables, braces and quotes within one shell word.

use std::borrow::Cow;

use super::Word;

/// A word that would grow past either limit is left as typed.
const MOST_WORDS: usize = 512;
const LONGEST_WORD: usize = 1024;

pub type Variables<'a> = Vec<(&'a str, Word<'a>)>;

/// Appends what the shell would make of the word, as far as the line itself tells.
pub fn word<'a>(raw: &'a str, variables: &Variables, words: &mut Vec<Word<'a>>) {
    if !raw.bytes().any(|byte| matches!(byte, b'\'' | b'"' | b'\\' | b'$' | b'{' | b'`')) {
        return words.push(Cow::Borrowed(raw));
    }
    let text = unquote(raw, variables);
    let quoted = raw.starts_with(['\'', '"']) && raw.ends_with(['\'', '"']);
    let several = if quoted { None } else { sequence(&text).or_else(|| braces(&text)) };
    words.extend(several.unwrap_or_else(|| vec![text]).into_iter().map(Cow::Owned));
}

fn unquote(raw: &str, variables: &Variables) -> String {
    let mut text = String::with_capacity(raw.len());
    let mut quote = None;
    let mut chars = raw.chars();
    while let Some(c) = chars.next() {
        match (c, quote) {
            ('\'' | '"', None) => quote = Some(c),
            (c, Some(open)) if c == open => quote = None,
            ('\\', None) => text.extend(chars.next()),
            ('\\', Some('"')) if chars.as_str().starts_with(['"', '$']) => {
                text.extend(chars.next())
            }
            ('$', None | Some('"')) => match variable(chars.as_str(), variables) {
                Some((value, rest)) if text.len() + value.len() <= LONGEST_WORD => {
                    text.push_str(value);
                    chars = rest.chars();
                }
                _ => text.push(c),
            },
            _ => text.push(c),
        }
    }
    text
}

/// The value of the variable that the text starts by naming, and the text after the name.
fn variable<'t, 'v>(text: &'t str, variables: &'v Variables) -> Option<(&'v str, &'t str)> {
    let (name, rest) = match text.strip_prefix('{') {
        Some(braced) => braced.split_once('}')?,
        None => text.split_at(text.find(|c: char| !is_name_part(c)).unwrap_or(text.len())),
    };
    variables.iter().rev().find(|(known, _)| *known == name).map(|(_, value)| (&**value, rest))
}

pub fn is_name_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn range(first: &str, last: &str) -> Option<Vec<String>> {
    let width = if first.starts_with('0') { first.len() } else { 0 };
    let (first, last): (usize, usize) = (first.parse().ok()?, last.parse().ok()?);
    (last.checked_sub(first)? < MOST_WORDS)
        .then(|| (first..=last).map(|number| format!("{number:0width$}")).collect())
}

/// `$(seq 1 4)`.
fn sequence(text: &str) -> Option<Vec<String>> {
    let bounds = text.strip_prefix("$(seq ").or_else(|| text.strip_prefix("`seq "))?;
    let bounds = bounds.strip_suffix([')', '`']).filter(|bounds| bounds.len() < 20)?.trim();
    let (first, last) = bounds.split_once(' ').unwrap_or(("1", bounds));
    range(first, last)
}

/// `a{b,c}` and `a{1..4}`.
fn braces(text: &str) -> Option<Vec<String>> {
    if text.len() > LONGEST_WORD {
        return None;
    }
    let (before, rest) = text.split_once('{').filter(|(before, _)| !before.ends_with('$'))?;
    let (inside, after) = rest.split_once('}')?;
    let choices = match inside.split_once("..") {
        Some((first, last)) => range(first, last)?,
        None if inside.contains(',') => inside.split(',').map(str::to_owned).collect(),
        None => return None,
    };
    let tails = braces(after).unwrap_or_else(|| vec![after.to_owned()]);
    let joined = |choice| tails.iter().map(move |tail| format!("{before}{choice}{tail}"));
    (choices.len() * tails.len() <= MOST_WORDS).then(|| choices.iter().flat_map(joined).collect())
}
