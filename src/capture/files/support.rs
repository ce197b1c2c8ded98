//! A switch's support archive: one device, named by the archive, of which a few members are read.

use roce_parsers::{FieldKind, Input, Parsed, Record, Subject};

use crate::capture::source::unrelated;
use crate::capture::{Block, Capture, names, programs};
use crate::clock::Timestamp;
use crate::platform::{Archive, vocabulary};

const NAMELESS: &str = "its counters name no port";

#[derive(Clone, Copy)]
pub(in crate::capture) struct Support<'p> {
    archive: &'static Archive,
    /// The archive or the folder that has the name, with its last `/`.
    pub root: &'p str,
    host: &'p str,
    /// `YYYYMMDD_HHMMSS`.
    stamp: &'p str,
}

impl<'p> Support<'p> {
    /// The innermost one that holds this path.
    pub fn around(path: &'p str) -> Option<Self> {
        path.rmatch_indices('/').find_map(|(end, _)| {
            let name = path[..end].rsplit('/').next().filter(|name| name.contains("_20"))?;
            vocabulary::archives().find_map(|archive| {
                let rest = name.strip_prefix(&archive.name)?.strip_prefix('_')?;
                let at = rest
                    .rmatch_indices("_20")
                    .map(|(at, _)| at)
                    .find(|&at| is_stamp(&rest[at + 1..]))?;
                let (host, stamp) = (rest[..at].trim_start_matches('_'), &rest[at + 1..][..15]);
                Some(Self { archive, root: &path[..=end], host, stamp })
            })
        })
    }

    /// The command behind a member. It is empty where only the content tells, and `None` for the
    /// unrelated.
    pub fn command(self, path: &str) -> Option<String> {
        let inner = &path[self.root.len()..];
        // The archive may have the name, and the folder in it another.
        let places = [Some(inner), inner.split_once('/').map(|(_, rest)| rest)];
        places.into_iter().flatten().find_map(|inner| {
            // A switch with several ASICs numbers the copies of a member.
            let listed = inner.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix('.');
            let members = &self.archive.members;
            members.get(inner).or_else(|| members.get(listed?)).cloned().or_else(|| {
                let (folder, name) = inner.split_once('/')?;
                folder.eq_ignore_ascii_case(self.archive.outputs.as_ref()?).then(|| named(name))
            })
        })
    }

    /// Gives a member the archive's host, and leaves of it only what can be used.
    pub fn attribute(self, file: &mut Capture) {
        let (date, time) = self.stamp.split_at(8);
        let [year, month, day] = [&date[..4], &date[4..6], &date[6..]];
        let [hour, minute, second] = [&time[1..3], &time[3..5], &time[5..]];
        let time = Timestamp::parse(&format!("{year}-{month}-{day} {hour}:{minute}:{second}"));
        for block in &mut file.blocks {
            (block.device, block.named) = (self.host.to_owned(), names::is_valid(self.host));
            block.time = time.filter(|_| self.archive.outputs.is_some());
            block.cut = false;
        }
        if self.archive.outputs.is_some() {
            keep_known(file);
        }
    }
}

fn is_stamp(text: &str) -> bool {
    let fits =
        |(at, byte): (usize, &u8)| if at == 8 { *byte == b'_' } else { byte.is_ascii_digit() };
    text.as_bytes().get(..15).is_some_and(|stamp| stamp.iter().enumerate().all(fits))
}

/// The command that a name spells with dots, where that is certain: in `ethtool.link`, `link` is
/// no interface.
fn named(name: &str) -> String {
    let command = name.trim_end_matches(".txt").trim_end_matches(".json").replace(['.', '_'], " ");
    let has_verbs = vocabulary::verbs(programs::of(&command)).is_some_and(|it| !it.is_empty());
    if has_verbs && programs::is_label(&command) { command } else { String::new() }
}

fn keep_known(file: &mut Capture) {
    let is_nameless = |record: &Record| {
        let unnamed = match &record.subject {
            Subject::Port(name) => name.is_empty(),
            Subject::Nic(name) => *name == Default::default(),
            _ => false,
        };
        unnamed && record.entries.iter().any(|entry| entry.field.kind() == FieldKind::Counter)
    };
    let mut has_nameless = false;
    let is_known = |block: &Block| {
        let (command, text) = (block.command.as_deref(), file.sources[0].output(block));
        let outputs = roce_parsers::parse_known(&Input { command, text, cut: false });
        let mut records = outputs.iter().flat_map(|output: &Parsed| &output.records).peekable();
        let is_known = records.peek().is_some();
        has_nameless |= records.any(is_nameless);
        is_known
    };
    file.blocks.retain(is_known);
    file.skipped.retain(|skipped| skipped.is_loss() && !file.blocks.is_empty());
    if has_nameless {
        *file = unrelated(&file.sources[0].path, NAMELESS);
    } else if file.blocks.is_empty() {
        file.sources.clear();
    }
}
