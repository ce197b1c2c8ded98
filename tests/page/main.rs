//! The HTML and Markdown reports, and `diff`, on simulated fabrics.

mod browser;
mod charts;
mod diff;
mod drawing;
mod inert;

use std::path::Path;
use std::sync::LazyLock;

use assert_cmd::cargo::cargo_bin_cmd;
use roce_simulator::{Fault, Log, Net, Shape};
use roce_triage::app::diagnose::diagnose_as;
use roce_triage::capture::{self, Capture};
use roce_triage::report::{Format, Report};
use roce_triage::rules::Rules;

/// Three leaves of two hosts each.
fn small() -> Shape {
    Shape { leaves: 3, hosts: 2, ..Shape::default() }
}

/// A fault centred on gpu03, which is cabled to leaf02 swp3.
fn suffering(fault: Fault) -> Net {
    let mut net = small().cable();
    net.suffer(fault, net.nics()[2]);
    net
}

fn capture_of(logs: &[Log]) -> Capture {
    let mut all = Capture::default();
    logs.iter().for_each(|log| all.extend(capture::from_text(&log.file_name(), &log.text())));
    all
}

fn report_of(capture: &Capture) -> Report {
    static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::load(&[], &[]).unwrap());
    diagnose_as(Format::Html, capture, &RULES, None).unwrap()
}

fn save(logs: &[Log], folder: &Path) {
    std::fs::create_dir_all(folder).unwrap();
    logs.iter().for_each(|log| std::fs::write(folder.join(log.file_name()), log.text()).unwrap());
}

/// The binary's exit status and output.
fn run(folder: &Path, args: &[&str]) -> (i32, String) {
    let output = cargo_bin_cmd!("roce-triage").current_dir(folder).args(args).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}
