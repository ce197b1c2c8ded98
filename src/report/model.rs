//! The report. Its JSON form is a contract: fields may be added, and none removed.

use std::collections::HashSet;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::grade::display_as_json;
pub use crate::grade::{Confidence, Severity};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Report {
    /// Always 1.
    pub schema: u32,
    pub verdict: Verdict,
    /// The verdict in a sentence.
    pub summary: String,
    /// When the counters were read. Absent when no two readings carry times.
    pub window: Option<Window>,
    /// Ranked, the diagnosis first.
    pub findings: Vec<Finding>,
    /// Absent unless the evidence is a watch, or a log with five or more timed readings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeline: Option<super::Timeline>,
    /// Absent unless the evidence is a mesh.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sign_off: Option<super::SignOff>,
    pub steps: Vec<StepResult>,
    /// The reads that would settle what is open.
    pub missing: Vec<Missing>,
    /// Exactly what the diagnosis lacks, for a collector that is still logged in.
    #[serde(skip)]
    pub needs: Vec<Need>,
    /// What limits the verdict: devices not reached, counters reset, symptoms with no cause.
    pub notes: Vec<String>,
    /// Settings that differ between two readings. The newest was judged.
    pub changes: Vec<SettingChange>,
    /// Tables: the results of an incast, the path between two hosts, the worst and busiest ports.
    pub sections: Vec<Section>,
    pub inputs: Vec<Input>,
    /// Empty unless the form that was asked for shows them.
    #[serde(skip)]
    pub exhibits: super::Exhibits,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Healthy,
    Fault,
    Inconclusive,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Window {
    /// RFC 3339.
    pub start: String,
    pub end: String,
    pub seconds: f64,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
pub struct Location {
    /// The short host name, or the file's stem when nothing names one.
    pub device: String,
    pub interface: Option<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Finding {
    pub id: String,
    pub severity: Severity,
    pub confidence: Confidence,
    #[serde(flatten)]
    pub at: Location,
    pub title: String,
    pub summary: String,
    /// When it showed, if that was only in one part of a long log and the readings carry times.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval: Option<Window>,
    pub evidence: Vec<Evidence>,
    pub effects: Vec<Effect>,
    /// The path that pause takes from here, as a tree whose parents come before their children.
    pub pause_path: Vec<PauseHop>,
    pub ruled_out: Vec<RuledOut>,
    /// For a finding that names no cause: what may be behind it, the likeliest first.
    pub suspects: Vec<Suspect>,
    /// A command that shows it. Empty when there is none.
    pub confirm: String,
    pub fix: Option<Fix>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Evidence {
    pub device: String,
    pub command: String,
    /// The path as it was given or found.
    pub source: String,
    /// Counts from 1.
    pub line: u32,
    /// That line. A very long one is cut short with `…`.
    pub text: String,
    /// The line with the names of its columns, or with the key that it stands under. This and
    /// `change` are given for the first few findings of each kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub labelled: Option<String>,
    /// On the later of a counter's two readings: how far it moved, and at what rate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Effect {
    #[serde(flatten)]
    pub at: Location,
    /// The symptom's name in the playbook.
    pub symptom: String,
    pub summary: String,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct PauseHop {
    pub from: Location,
    pub to: Location,
    /// Across a link, where it is counted, rather than inside a switch, where it is inferred.
    pub measured: bool,
    /// The share of the window for which `to` is paused, or inside a switch for which it pauses.
    pub share: Option<f64>,
    /// In place of `share`, where only PFC frames are counted: the most that it can have been.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share_at_most: Option<f64>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct RuledOut {
    pub id: String,
    pub because: String,
    pub evidence: Vec<Evidence>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Suspect {
    /// The finding that the command would give, if there is one.
    pub id: Option<String>,
    pub cause: String,
    /// The command that would decide it.
    pub command: String,
}

/// Printed, never run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct Fix {
    /// Where to type the commands.
    pub device: String,
    /// The change in words, such as `turn PFC on for priority 3`.
    pub summary: Option<String>,
    /// What to know before pasting the commands.
    pub caution: Option<String>,
    /// They belong together: a part of them may do harm.
    pub commands: Vec<String>,
    /// What to read after the change, in order.
    pub verify: Vec<Verification>,
    /// The commands without which the change does not stay.
    pub keep: Vec<String>,
    /// How long the change lasts, and how to keep it.
    pub keep_note: Option<String>,
    /// Restores what was read, and needs no further step.
    pub rollback: Vec<String>,
    /// The change may lose packets, or changes how running jobs are carried.
    pub needs_window: bool,
    /// What to do that is not a command.
    pub advice: Option<String>,
    /// The first command enters a mode and the last leaves it, and a line's meaning depends on
    /// those before it.
    #[serde(skip)]
    pub has_modes: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Verification {
    pub command: String,
    /// What it shows when the fix has worked.
    pub expect: String,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct StepResult {
    pub playbook: String,
    pub number: usize,
    pub title: String,
    pub status: StepStatus,
    /// How much it covered, such as `4 of 64 ports`.
    pub coverage: String,
    /// The ids of the findings that it decided.
    pub findings: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum StepStatus {
    Pass,
    Fail,
    Warn,
    Unknown,
    Skipped,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Missing {
    /// `*` is every switch on the path, or every host of the slow job, by `on_switch`.
    pub device: String,
    /// Absent for a read of the whole device, or of all its ports.
    pub interface: Option<String>,
    /// The read's id in the platform files.
    pub read: String,
    /// The device is a switch, not a host.
    pub on_switch: bool,
    /// The name of the platform whose command it is.
    pub platform: String,
    /// It runs as it stands, in a shell or else in the switch's own CLI.
    pub command: String,
    /// A counter, which is needed at both ends of a window.
    pub twice: bool,
    pub why: String,
    /// It is part of the list that every device on the path is given.
    #[serde(skip)]
    pub in_sweep: bool,
    #[serde(skip)]
    pub terminal: super::Terminal,
}

#[derive(Debug, Clone)]
pub struct Need {
    pub device: String,
    pub read: String,
    /// Empty for every port.
    pub ports: Vec<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct SettingChange {
    #[serde(flatten)]
    pub at: Location,
    /// The device's own name for it.
    pub setting: String,
    pub before: Evidence,
    pub after: Evidence,
}

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct Section {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub notes: Vec<String>,
    pub series: Vec<Series>,
}

/// Something measured over time.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Series {
    pub name: String,
    /// Such as `Gb/s` or `% paused`.
    pub unit: String,
    /// Seconds from the start, and the value.
    pub points: Vec<(f64, f64)>,
}

// A large fabric has 100,000 of these and few distinct names, so the names are shared.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Input {
    pub source: Arc<str>,
    pub line: u32,
    pub device: Arc<str>,
    /// Empty for output with no prompt.
    pub command: Arc<str>,
    pub status: InputStatus,
    /// The device's own words, or why the file could not be used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<Box<str>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum InputStatus {
    Read,
    Partial,
    DeviceError,
    Unrecognised,
}

impl Evidence {
    /// The line as a reader should see it.
    pub(super) fn words(&self) -> String {
        self.labelled.clone().unwrap_or_else(|| crate::phrases::squeezed(&self.text))
    }
}

impl InputStatus {
    /// In whole or in part.
    pub(crate) fn is_understood(self) -> bool {
        matches!(self, Self::Read | Self::Partial)
    }
}

impl Report {
    /// The first finding, if it is a fault.
    pub fn diagnosis(&self) -> Option<&Finding> {
        self.findings.first().filter(|first| first.severity == Severity::Fault)
    }

    /// How many devices gave output that was understood, in whole or in part.
    pub fn devices_read(&self) -> usize {
        let understood = |input: &&Input| input.status.is_understood();
        let runs = self.inputs.chunk_by(|a, b| a.device == b.device);
        let read = runs.filter_map(|run| Some(&run.iter().find(understood)?.device));
        read.collect::<HashSet<_>>().len()
    }
}

impl Verdict {
    pub fn exit_status(self) -> u8 {
        match self {
            Self::Healthy => 0,
            Self::Fault => 1,
            Self::Inconclusive => 3,
        }
    }
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.device)?;
        self.interface.iter().try_for_each(|interface| write!(f, " {interface}"))
    }
}

display_as_json!(Verdict, StepStatus, InputStatus);
