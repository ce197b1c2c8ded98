//! Maps a capture to one that tells the same story about nobody in particular.

mod addresses;
mod key;
mod learn;
mod map;
mod output;
mod tables;
mod unread;
mod words;

use std::cmp::Reverse;
use std::ops::Range;

use roce_parsers::Parsed;

use self::addresses::Spelling;
use self::key::Key;
use self::learn::{Identifiers, Kind};
pub use self::map::Map;
pub use self::output::LeftOut;
use self::words::Words;
use crate::capture::{Capture, names, secrets};

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    pub keep_serials: bool,
    /// Include output that no parser understood, redacted as far as patterns go.
    pub keep_unrecognised: bool,
}

pub struct Redactor {
    options: Options,
    key: Key,
    map: Map,
    words: Words,
    /// The text in hand is an output with a GUID column.
    lists_guids: bool,
    /// The text in hand was written by a person.
    in_prose: bool,
}

impl Redactor {
    /// `parses` goes with the capture's blocks. `prose` is whatever else will be redacted.
    pub fn new(
        capture: &Capture,
        parses: &[Vec<Parsed<'_>>],
        prose: &[&str],
        mut map: Map,
        options: Options,
    ) -> Self {
        let key = Key::new(&map.key);
        let mut identifiers = Identifiers::of(capture, parses, prose);
        let is_serial = |kind: &Kind| *kind == Kind::Serial;
        let kept = identifiers.0.extract_if(.., |_, kind| options.keep_serials && is_serial(kind));
        let kept: Vec<_> = kept.filter_map(|(serial, _)| map.names.remove_entry(&serial)).collect();
        let words = Words::assign(identifiers, &key, &mut map);
        map.names.extend(kept);
        Self { options, key, map, words, lists_guids: false, in_prose: false }
    }

    pub fn into_map(self) -> Map {
        self.map
    }

    /// Redacts notes, file names and the like.
    pub fn prose(&mut self, text: &str) -> String {
        self.in_prose = true;
        let text = secrets::scrub(text.to_owned());
        let lines: Vec<String> = text.split('\n').map(|line| self.line(line)).collect();
        self.in_prose = false;
        lines.join("\n")
    }

    pub fn device(&mut self, name: &str) -> String {
        let known = [name, names::short(name)].map(str::to_ascii_lowercase);
        let known = known.iter().find_map(|name| self.map.names.get(name)).cloned();
        known.unwrap_or_else(|| self.line(name))
    }

    /// Replaces every identifier. Where spaces follow one, they take up any change in length.
    fn line(&mut self, line: &str) -> String {
        let (mut new, mut from) = (String::with_capacity(line.len()), 0);
        let mut excess = 0isize;
        for (at, pseudonym) in self.replacements(line) {
            push_aligned(&mut new, &line[from..at.start], &mut excess);
            new.push_str(&pseudonym);
            excess += pseudonym.len() as isize - at.len() as isize;
            from = at.end;
        }
        push_aligned(&mut new, &line[from..], &mut excess);
        new
    }

    /// In order, and not overlapping.
    fn replacements(&mut self, line: &str) -> Vec<(Range<usize>, String)> {
        let mut found = Vec::new();
        for (at, spelling) in addresses::find(line, self.lists_guids) {
            found.extend(self.address(&line[at.clone()], spelling).map(|new| (at, new)));
        }
        found.extend(self.words.find(line, self.in_prose));
        found.sort_by_key(|(at, _)| (at.start, Reverse(at.end)));
        found.dedup_by(|later, earlier| later.0.start < earlier.0.end);
        found
    }

    fn address(&mut self, text: &str, spelling: Spelling) -> Option<String> {
        if let Some(known) = self.map.values.get(text) {
            return Some(known.clone());
        }
        let pseudonym = addresses::pseudonym(&self.key, text, spelling)?;
        if spelling != Spelling::Clipped && pseudonym != text {
            self.map.values.insert(text.to_owned(), pseudonym.clone());
        }
        Some(pseudonym)
    }

    /// A cell that its heading shows to be a serial number.
    fn serial(&mut self, text: &str) -> String {
        match self.map.names.get(text) {
            _ if self.options.keep_serials || !text.contains(char::is_numeric) => text.to_owned(),
            Some(known) => known.clone(),
            None => self.scrambled(text),
        }
    }

    /// Free text can hold anything, so only port names and pseudonyms survive in it.
    fn description(&mut self, text: &str) -> String {
        let is_port = |word: &str| {
            word.contains(char::is_numeric) && names::is_valid(word) && !names::is_numbered(word)
        };
        let (mut new, mut from) = (String::new(), 0);
        let end = (text.len()..text.len(), String::new());
        for (at, pseudonym) in self.replacements(text).into_iter().chain([end]) {
            for part in text[from..at.start].split_inclusive(|c: char| !c.is_alphanumeric()) {
                let word = part.trim_end_matches(|c: char| !c.is_alphanumeric());
                let is_plain = word.len() < 2 || word.len() < 13 && is_port(word);
                new += &if is_plain { word.to_owned() } else { self.scrambled(word) };
                new += &part[word.len()..];
            }
            new += &pseudonym;
            from = at.end;
        }
        new
    }

    fn scrambled(&mut self, text: &str) -> String {
        let pseudonym = self.key.same_shape(text, text);
        // Anything shorter would be turned back wherever a reply happened to hold it.
        if text.len() >= 5 && pseudonym != text {
            self.map.values.insert(text.to_owned(), pseudonym.clone());
        }
        pseudonym
    }
}

/// Appends `text`, with its first gap between columns narrowed or widened to undo `excess`.
fn push_aligned(line: &mut String, text: &str, excess: &mut isize) {
    let Some(at) = text.find("  ").filter(|_| *excess != 0) else { return line.push_str(text) };
    let rest = text[at..].trim_start_matches(' ');
    let gap = (text.len() - at - rest.len()) as isize;
    let new_gap = (gap - *excess).max(2);
    *excess += new_gap - gap;
    line.extend([&text[..at], &" ".repeat(new_gap as usize), rest]);
}
