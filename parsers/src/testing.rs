//! Shorthand for the readers' tests.

use crate::{Entry, Field, Input, Parsed, Record, Value, parse};

/// Everything found in the text. An empty command stands for a paste with no prompt.
pub fn read_all<'a>(command: &'a str, text: &'a str) -> Vec<Parsed<'a>> {
    parse(&Input { command: (!command.is_empty()).then_some(command), text, cut: false })
}

/// The one output in the text.
#[track_caller]
pub fn read<'a>(command: &'a str, text: &'a str) -> Parsed<'a> {
    let mut all = read_all(command, text);
    assert_eq!(all.len(), 1, "{all:#?}");
    all.remove(0)
}

impl<'a> Record<'a> {
    pub(crate) fn entry(&self, field: Field, index: Option<u16>) -> Option<&Entry<'a>> {
        self.entries.iter().find(|entry| entry.field == field && entry.index == index)
    }

    pub(crate) fn get(&self, field: Field) -> Option<Value<'a>> {
        self.entry(field, None).map(|entry| entry.value.clone())
    }

    pub(crate) fn get_at(&self, field: Field, index: u16) -> Option<Value<'a>> {
        self.entry(field, Some(index)).map(|entry| entry.value.clone())
    }
}

pub fn count(count: u64) -> Option<Value<'static>> {
    Some(Value::Count(count))
}

pub fn flag(flag: bool) -> Option<Value<'static>> {
    Some(Value::Flag(flag))
}

pub fn text(text: &str) -> Option<Value<'_>> {
    Some(Value::Text(text.into()))
}

pub fn set(members: &[u8]) -> Option<Value<'static>> {
    Some(Value::Set(members.iter().fold(0, |bits, member| bits | 1 << member)))
}
