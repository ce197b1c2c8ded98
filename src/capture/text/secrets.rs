//! Removes passwords and keys as a file is read, so that no later stage can leak them.

mod keyed;
mod patterns;

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use crate::capture::{names, programs};

pub const REMOVED: &str = "<removed>";

/// Only a line with one of these is looked at more closely. Each starts with its rarer letters.
static HINTS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    #[rustfmt::skip]
    let hints = [
        "ssw", "PASS", "_pass", "-pass", "sshpass", "ssphrase", "sscode", "n code", "ecret", "ECRET",
        "oken", "OKEN", "KEY", "key", "Key", "ommunity", "sudo -S", "ipmitool", "curl ", "Bearer ",
        "://", "command not found", "snmp", "uth", "UTH", "ncrypt", "dential", "CRED", "_PWD", "ogin ",
        "eateUser", "OMMUNITY", "_cak",
    ];
    let built = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(hints);
    built.expect("a few short words")
});

/// Replaces each secret with [`REMOVED`]. Lines keep their numbers.
pub fn scrub(text: String) -> String {
    let mut found = Vec::new();
    let (mut from, mut asked_at, mut keys_read_to) = (0, None, 0);
    while let Some(hint) = HINTS.find(&text.as_bytes()[from..]) {
        let line = line_around(&text, from + hint.start());
        from = line.end;
        let words = &text[line.clone()];
        if words.contains("BEGIN") && words.contains("PRIVATE KEY") {
            from = private_key(&text, line.end, &mut found);
        } else if let Some(rest) = words.strip_suffix(": command not found") {
            let just_asked = asked_at.is_some_and(|at| line.start - at < 300);
            found.extend(typed_at_the_shell(&text, &line, rest, just_asked).into_iter().flatten());
        } else if words.trim_end().ends_with(':') && words.contains("assword") {
            asked_at = Some(line.end);
            found.extend(typed_ahead(&text, line.end));
        }
        found.extend(patterns::find(words).map(|at| line.start + at.start..line.start + at.end));
        if line.start >= keys_read_to {
            keys_read_to = keyed::find(&text, line, &mut found);
        }
    }
    if found.is_empty() { text } else { replace(&text, found) }
}

fn replace(text: &str, mut secrets: Vec<Range<usize>>) -> String {
    secrets.sort_by_key(|secret| secret.start);
    let (mut kept, mut from) = (String::with_capacity(text.len()), 0);
    for secret in secrets {
        if secret.start >= from {
            kept.push_str(&text[from..secret.start]);
            kept.push_str(REMOVED);
        }
        from = from.max(secret.end);
    }
    kept + &text[from..]
}

fn line_around(text: &str, at: usize) -> Range<usize> {
    let (before, after) = text.as_bytes().split_at(at);
    let start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
    start..at + memchr::memchr(b'\n', after).unwrap_or(after.len())
}

fn next_line(text: &str, end: usize) -> Option<Range<usize>> {
    (end + 1 < text.len()).then(|| line_around(text, end + 1))
}

fn looks_like_password(word: &str) -> bool {
    word.len() >= 6
        && !word.contains([' ', '\t', '/', ':', '='])
        && word.contains(char::is_alphabetic)
        && word.contains(|c: char| !c.is_alphabetic() && !"_-.".contains(c))
        && (names::is_numbered(word) || !names::is_valid(word))
}

/// Typed before the program turned the echo off, a password shows on the next line.
fn typed_ahead(text: &str, end: usize) -> Option<Range<usize>> {
    next_line(text, end).filter(|line| looks_like_password(text[line.clone()].trim_end()))
}

/// Typed after the program gave up, it shows as a command and again in the shell's complaint.
fn typed_at_the_shell(
    text: &str,
    line: &Range<usize>,
    complaint: &str,
    just_asked: bool,
) -> Option<[Range<usize>; 2]> {
    let word = complaint.rsplit(": ").next().filter(|word| !word.is_empty())?;
    let typed = text[..line.start].trim_end();
    let suspect = !programs::is_known(word) && (just_asked || looks_like_password(word));
    let end = line.start + complaint.len();
    (suspect && typed.ends_with(word))
        .then(|| [typed.len() - word.len()..typed.len(), end - word.len()..end])
}

/// Returns where the key ends.
fn private_key(text: &str, mut end: usize, found: &mut Vec<Range<usize>>) -> usize {
    let is_key = |line: &Range<usize>| !text[line.clone()].trim_matches(['>', ' ']).contains(' ');
    while let Some(line) = next_line(text, end).filter(is_key) {
        end = line.end;
        found.extend(Some(line).filter(|line| !line.is_empty()));
    }
    end
}
