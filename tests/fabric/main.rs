//! The diagnosis of whole fabrics that the tests build themselves.

mod baseline;
mod bursts;
mod cabling;
mod clocks;
mod episodes;
mod everywhere;
mod evidence;
mod faults;
mod fixes;
mod foreign;
mod health;
mod packet;
mod properties;
mod real_life;
mod roots;
mod rules;
mod shapes;
mod sonic;
mod windows;
mod wording;

use std::sync::LazyLock;

use roce_simulator::{Fault, Log, Net, Shape, Truth};
use roce_triage::app::diagnose;
use roce_triage::capture::{self, Capture};
use roce_triage::report::{Finding, Report, Severity};
use roce_triage::rules::Rules;

static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::load(&[], &[]).unwrap());

fn capture_of(files: impl IntoIterator<Item = (String, String)>) -> Capture {
    let mut capture = Capture::default();
    files.into_iter().for_each(|(path, text)| capture.extend(capture::from_text(&path, &text)));
    capture
}

fn files(logs: &[Log]) -> Vec<(String, String)> {
    logs.iter().map(|log| (log.file_name(), log.text())).collect()
}

fn report_on_files(files: Vec<(String, String)>) -> Report {
    diagnose::diagnose(&capture_of(files), &RULES, None).unwrap()
}

fn report_on(logs: &[Log]) -> Report {
    report_on_files(files(logs))
}

/// A fabric with a fault centred on its NIC number `nic`.
fn suffering(shape: Shape, fault: Fault, nic: usize) -> (Net, Truth) {
    let mut net = shape.cable();
    let nics = net.nics();
    let truth = net.suffer(fault, nics[nic % nics.len()]);
    (net, truth)
}

fn faults(report: &Report) -> impl Iterator<Item = &Finding> {
    report.findings.iter().filter(|finding| finding.severity == Severity::Fault)
}

fn brief(report: &Report) -> Vec<String> {
    let brief = |f: &Finding| format!("{} {} {} {}", f.id, f.at, f.severity, f.confidence);
    report.findings.iter().map(brief).collect()
}

fn is_guilty(net: &Net, truth: &Truth, finding: &Finding) -> bool {
    truth.devices.iter().any(|&device| net.devices[device].name == finding.at.device)
}

/// Drops the entries whose command holds these words, from the devices whose name starts so.
fn without(mut logs: Vec<Log>, devices: &str, words: &str) -> Vec<Log> {
    for log in logs.iter_mut().filter(|log| log.device.starts_with(devices)) {
        log.entries.retain(|entry| !entry.command.contains(words));
    }
    logs.retain(|log| !log.entries.is_empty());
    logs
}
