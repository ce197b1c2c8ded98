//! What the page asks for. `page/types.d.ts` has the same shapes.

use std::io::{BufReader, Read};

use anyhow::anyhow;
use roce_triage::capture::limits::FILE_BYTES;
use roce_triage::capture::{self, Capture, LoadOptions, Opener};
use roce_triage::encoding;
use roce_triage::phrases::inert;
use roce_triage::report::Format;
use roce_triage::rules::Rules;
use roce_triage::ticket::diagnose::pair;
use serde::Deserialize;

use crate::page::{self, File};

#[derive(Deserialize)]
pub struct Request {
    #[serde(flatten)]
    pub verb: Verb,
    files: Vec<Input>,
    between: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "verb", rename_all = "lowercase")]
pub enum Verb {
    Samples,
    Sample {
        name: String,
    },
    Replay {
        #[serde(with = "FormatName")]
        format: Format,
    },
    Ask,
    Diff {
        #[serde(with = "FormatName")]
        format: Format,
    },
    Bundle(Bundle),
    Restore {
        text: String,
    },
}

#[derive(Deserialize)]
#[serde(remote = "Format", rename_all = "lowercase")]
enum FormatName {
    Text,
    Json,
    Markdown,
    Html,
}

#[derive(Deserialize)]
pub struct Bundle {
    pub ticket: Option<String>,
    pub impact: Option<String>,
    pub reproducer: Option<String>,
    pub notes: Option<String>,
    pub redact: bool,
    pub keep_serials: bool,
}

#[derive(Deserialize)]
struct Input {
    role: Role,
    path: String,
    size: u64,
    /// The device behind output that names none.
    device: Option<String>,
}

#[derive(Deserialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Ticket,
    After,
    Rules,
    Map,
}

pub fn read() -> anyhow::Result<Request> {
    Ok(serde_json::from_reader(BufReader::with_capacity(1 << 20, File::open(0)))?)
}

impl Request {
    /// Each with the number by which the page knows it.
    fn inputs(&self, role: Role) -> impl Iterator<Item = (&Input, usize)> {
        self.files.iter().zip(1..).filter(move |(input, _)| input.role == role)
    }

    pub fn capture(&self, role: Role) -> anyhow::Result<Capture> {
        let file = |(input, index): (&Input, usize)| {
            let size = input.size;
            let open: Opener = Box::new(move || Ok((Box::new(File::open(index)), size)));
            (input.path.clone(), open)
        };
        let named = |(it, _): (&Input, _)| Some((it.path.clone(), it.device.clone()?));
        let options = LoadOptions { devices: self.inputs(role).filter_map(named).collect() };
        Ok(capture::from_files(self.inputs(role).map(file).collect(), &options)?)
    }

    pub fn rules(&self) -> anyhow::Result<Rules> {
        let (paths, indices): (Vec<_>, Vec<_>) =
            self.inputs(Role::Rules).map(|(input, index)| (input.path.as_str(), index)).unzip();
        let rules = Rules::from_files(&paths, |nth| Ok(File::open(indices[nth])))?;
        for warning in &rules.warnings {
            page::give("warning", inert(&warning.to_string()));
        }
        Ok(rules)
    }

    /// The path and text of the redaction map, if there is one.
    pub fn map(&self) -> anyhow::Result<Option<(&str, String)>> {
        let Some((Input { path, .. }, index)) = self.inputs(Role::Map).next() else {
            return Ok(None);
        };
        let mut bytes = Vec::new();
        let read = File::open(index).take(FILE_BYTES).read_to_end(&mut bytes);
        read.map_err(|error| anyhow!("{path}: {error}"))?;
        let text =
            encoding::decode(bytes).map_err(|it| anyhow!("{path}:{}: {}", it.line, it.cause));
        Ok(Some((path, text?)))
    }

    pub fn between(&self) -> anyhow::Result<Option<(String, String)>> {
        self.between.as_deref().map(pair).transpose().map_err(|why| anyhow!("--between: {why}"))
    }
}
