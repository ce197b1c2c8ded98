//! The part that each device plays in the findings.

use std::collections::HashMap;

use serde::Serialize;

use crate::report::view::Entry;
use crate::report::{Finding, Node, Report, Severity};

/// Most important first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// Where the diagnosis is.
    Root,
    Fault,
    Victim,
    Warning,
    Unread,
    Quiet,
}

#[derive(Clone)]
pub struct Mark<'r> {
    pub state: State,
    /// Its first finding, and the number under which the page gives that.
    pub finding: Option<(usize, &'r Finding)>,
    /// The greatest share of the time for which one of its ports is held.
    pub paused: Option<f64>,
    pub symptom: Option<&'r str>,
    /// The port of the diagnosis that it is cabled to.
    pub behind: Option<&'r str>,
}

/// One for each node.
pub fn of<'r>(
    report: &'r Report,
    entries: &[Entry<'r>],
    index: &HashMap<&str, usize>,
) -> Vec<Mark<'r>> {
    let unmarked = |node: &Node| Mark {
        state: if node.read { State::Quiet } else { State::Unread },
        finding: None,
        paused: None,
        symptom: None,
        behind: None,
    };
    let mut marks: Vec<Mark> = report.exhibits.nodes.iter().map(unmarked).collect();
    let mut raise = |device: &str, state: State, change: &dyn Fn(&mut Mark<'r>)| {
        if let Some(&node) = index.get(device) {
            marks[node].state = marks[node].state.min(state);
            change(&mut marks[node]);
        }
    };
    for (rank, finding) in report.findings.iter().enumerate() {
        let state = match finding.severity {
            Severity::Fault if rank == 0 => State::Root,
            Severity::Fault => State::Fault,
            Severity::Warning => State::Warning,
            Severity::Info => continue,
        };
        let own = entries.iter().find(|entry| std::ptr::eq(entry.finding, finding));
        let alike = |entry: &&Entry| {
            (&entry.finding.id, entry.finding.severity) == (&finding.id, finding.severity)
        };
        let listed = own.or_else(|| entries.iter().find(alike)).map(|it| (it.number, finding));
        raise(&finding.at.device, state, &|mark| mark.finding = mark.finding.or(listed));
        for effect in &finding.effects {
            let symptom = Some(effect.symptom.as_str());
            raise(&effect.at.device, State::Victim, &|mark| {
                mark.symptom = mark.symptom.or(symptom)
            });
        }
        for hop in finding.pause_path.iter().filter(|hop| hop.measured) {
            raise(&hop.to.device, State::Victim, &|mark| {
                mark.paused = greater(mark.paused, hop.share)
            });
        }
    }
    if let Some((node, port)) = far_end(report, index) {
        marks[node].behind = Some(port);
    }
    marks
}

pub fn greater(a: Option<f64>, b: Option<f64>) -> Option<f64> {
    a.into_iter().chain(b).reduce(f64::max)
}

/// The node at the other end of the diagnosis's port, and that port's name.
fn far_end<'r>(report: &'r Report, index: &HashMap<&str, usize>) -> Option<(usize, &'r str)> {
    let at = &report.findings.first().filter(|first| first.severity == Severity::Fault)?.at;
    let (near, port) = (*index.get(at.device.as_str())?, at.interface.as_deref()?);
    report.exhibits.cables.iter().find_map(|cable| {
        let own = cable.0.iter().position(|(node, name)| *node == near && name == port)?;
        Some((cable.0[1 - own].0, port))
    })
}
