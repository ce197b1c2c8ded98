//! Lines that rules name by a pattern, in any output, understood or not.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use roce_parsers::{Input, Parsed, Record, Status, Subject};

use super::filing;
use super::message::{Log, Message};
use super::programs::{self, Statements};
use super::scanner::Scanner;
use crate::evidence::is_counter_dump;

/// The index under which `Field::Message` holds the lines that match.
pub type MessageId = u16;

#[derive(Default)]
pub struct Messages {
    all: Vec<Message>,
    /// By the kind of block, since fewer patterns are quicker.
    scanners: [OnceLock<Option<Scanner>>; 3],
}

#[derive(Clone, Copy)]
enum Block {
    WithLog,
    Tables,
    Other,
}

impl Block {
    fn of(outputs: &[Parsed], text: &str) -> Self {
        let of_switch = |it: &Record| matches!(it.subject, Subject::Port(_) | Subject::Switch);
        let is_table = |it: &Parsed| match it.view {
            _ if it.status != Status::Read => false,
            "date" => text.trim().lines().nth(1).is_none(),
            view if view == "sysfs" || is_counter_dump(view) => lines(text).all(is_counter_row),
            _ => it.records.iter().any(of_switch),
        };
        if outputs.iter().any(|output| Log::of(output.view).is_some()) {
            Self::WithLog
        } else if outputs.iter().all(is_table) {
            Self::Tables
        } else {
            Self::Other
        }
    }

    fn may_hold(self, message: &Message) -> bool {
        match self {
            Self::WithLog => true,
            Self::Tables => message.within.is_none() && !message.skips_tables,
            Self::Other => message.within.is_none(),
        }
    }
}

/// `name: 12`, or a heading. A program's message may have been pasted among them.
fn is_counter_row(line: &[u8]) -> bool {
    let digits = line.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let label = line[..line.len() - digits].trim_ascii();
    let is_name = || label.ends_with(b":") && memchr::memchr(b' ', label).is_none();
    label.is_empty() || is_name() || label == b"NIC statistics:"
}

fn lines(text: &str) -> impl Iterator<Item = &[u8]> {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text.as_bytes()[std::mem::replace(start, end + 1)..end]))
}

impl Messages {
    /// `None` when there is no room for another.
    pub fn add(&mut self, message: Message) -> Option<MessageId> {
        let id = MessageId::try_from(self.all.len()).ok()?;
        self.all.push(message);
        Some(id)
    }

    pub fn all(&self) -> &[Message] {
        &self.all
    }

    fn scanner(&self, block: Block) -> Option<&Scanner> {
        let build = || Scanner::new(&self.all, |message| block.may_hold(message));
        self.scanners[block as usize].get_or_init(build).as_ref()
    }

    /// Adds each line that matches to the output that holds it.
    pub fn add_to<'a>(&self, outputs: &mut Vec<Parsed<'a>>, input: &Input<'a>) {
        let block = Block::of(outputs, input.text);
        let Some(scanner) = self.scanner(block) else { return };
        let mut hits = scanner.hits(&self.all, input.text);
        let is_free_text = |it: &Parsed| it.status != Status::Read || Log::of(it.view).is_some();
        let starts_unread = outputs.first().is_some_and(|first| first.line > 0);
        let paste = (starts_unread || outputs.iter().any(is_free_text)).then_some(input.text);
        let mut statements = Statements::of(&self.all, scanner, &hits, paste);
        if statements.show_a_program()
            && !matches!(block, Block::WithLog)
            && let Some(scanner) = self.scanner(Block::WithLog)
        {
            hits = scanner.hits(&self.all, input.text);
            statements = Statements::of(&self.all, scanner, &hits, paste);
        }
        programs::file(outputs, &statements, input);

        let mut found: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for hit in hits {
            let at = outputs.partition_point(|output| output.line <= hit.line).saturating_sub(1);
            let message = &self.all[hit.number];
            if message.logged.is_none() && message.accepts(hit.text, Log::of(outputs[at].view)) {
                found.entry(at).or_default().push((message, hit));
            }
        }
        for (at, matches) in found {
            filing::file(&mut outputs[at], &matches, input);
        }
    }
}
