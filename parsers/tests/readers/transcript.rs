//! Transcripts as commands and their output.

use roce_parsers::{Entry, Field, Input, Parsed, Record, Subject, Value, parse};

const SWITCH: &str = include_str!("../samples/switch.txt");
const HOST: &str = include_str!("../samples/host.txt");

fn command_of(line: &str) -> Option<&str> {
    let (prompt, command) =
        line.split_once("### cmd: ").or(line.split_once("$ ")).or(line.split_once("# "))?;
    let is_prompt = prompt.is_empty() || prompt.contains('@') && !prompt.contains("  ");
    (is_prompt && !command.starts_with(' ')).then(|| command.trim())
}

pub fn inputs(transcript: &str) -> Vec<Input<'_>> {
    let mut inputs = Vec::new();
    let (mut command, mut start, mut at) = (None, 0, 0);
    for line in transcript.split_inclusive('\n') {
        if let Some(next) = command_of(line) {
            inputs.push(Input { command, text: &transcript[start..at], cut: false });
            (command, start) = (Some(next), at + line.len());
        }
        at += line.len();
    }
    inputs.push(Input { command, text: &transcript[start..], cut: false });
    inputs.retain(|input| input.command.is_some() || !input.text.is_empty());
    inputs
}

pub fn samples() -> Vec<Input<'static>> {
    [SWITCH, HOST].into_iter().flat_map(inputs).collect()
}

/// The sample with the shortest command that contains these words.
pub fn sample(words: &str) -> Input<'static> {
    let fitting = samples().into_iter().filter(|input| input.command.unwrap().contains(words));
    fitting.min_by_key(|input| input.command.map(str::len)).unwrap()
}

pub fn read<'a>(command: &'a str, text: &'a str) -> Vec<Parsed<'a>> {
    parse(&Input { command: (!command.is_empty()).then_some(command), text, cut: false })
}

pub fn entries<'p, 'a>(
    all: &'p [Parsed<'a>],
) -> impl Iterator<Item = (&'p Record<'a>, &'p Entry<'a>)> {
    let records = all.iter().flat_map(|parsed| &parsed.records);
    records.flat_map(|record| record.entries.iter().map(move |entry| (record, entry)))
}

/// Each entry that has a field, as `subject Field[index]=value`, with `?` after a partial one.
pub fn facts(all: &[Parsed]) -> Vec<String> {
    let known = entries(all).filter(|(_, entry)| entry.field != Field::Other);
    known
        .map(|(record, entry)| {
            let subject = match &record.subject {
                Subject::Port(name) | Subject::Pool(name) | Subject::Profile(name) => {
                    name.to_string()
                }
                other => format!("{other:?}").to_lowercase().split('(').next().unwrap().to_owned(),
            };
            let device =
                record.device.as_ref().map_or(String::new(), |device| format!("{device}:"));
            let index = entry.index.map_or(String::new(), |index| format!("[{index}]"));
            let value = match &entry.value {
                Value::Rounded { value, .. } => format!("~{value:.0}"),
                Value::Text(text) => text.to_string(),
                other => serde_json::to_string(other).unwrap(),
            };
            let doubt = if entry.partial { "?" } else { "" };
            format!("{device}{subject} {:?}{index}={value}{doubt}", entry.field)
        })
        .collect()
}

/// The same without subjects, which only a command may be able to name.
pub fn values(all: &[Parsed]) -> Vec<String> {
    facts(all).iter().map(|fact| fact.split_once(' ').unwrap().1.to_owned()).collect()
}
