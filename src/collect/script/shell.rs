//! A POSIX sh collector. It prints a transcript, so its output replays however it is sent back.

use std::time::Duration;

use super::probe;
use super::statements::{is_close, statements};
use crate::clock;
use crate::collect::Plan;
use crate::platform::{DeviceKind, Platform, Read, collector_helpers, quote};

const USAGE: &str = "\
#   sh THIS_FILE [PORT...] > \"$(uname -n).log\"
# Run it on every device at about the same time, while the job is slow, and send back the logs.
# On a switch it reads every port's RoCE counters. It reads more for each PORT named, or for
# `all`, or else for a few ports if pause, drops or errors moved.
";

/// With both kinds, the script finds out which it is on.
pub fn shell(plan: &Plan, kinds: &[DeviceKind], window: Duration) -> String {
    let mut text = String::from("#!/bin/sh\n");
    text += "# Collects evidence for roce-triage. It only reads: it changes and clears nothing.\n";
    text += USAGE;
    text += "# shellcheck disable=SC2034,SC2317\n";
    text += &format!("window={}\n", window.as_secs_f64().ceil());
    if kinds.contains(&DeviceKind::Host) {
        text += &format!("sudo={}\n", if plan.sudo { "yes" } else { "\"\"" });
    }
    if plan.all_ports {
        text += "set -- all\n";
    }
    text += body(include_str!("sh/common.sh"));
    // Each start has the test that picks it. The last needs none.
    let mut starts: Vec<(String, String)> = Vec::new();
    if kinds.contains(&DeviceKind::Switch) {
        text += &format!("\n{}", body(include_str!("sh/switch.sh")));
        for platform in plan.platforms.running_on(DeviceKind::Switch) {
            let Some(helpers) = collector_helpers(&platform.id) else { continue };
            text += &format!("{}{}", body(helpers), switch_functions(plan, platform));
            starts.push(switch_start(platform, window));
        }
    }
    if kinds.contains(&DeviceKind::Host) {
        text += &format!("\n{}{}", body(include_str!("sh/host.sh")), host_functions(plan));
        starts.push((String::new(), "host_survey; collect host".into()));
    }
    text += &match &starts[..] {
        [] => String::new(),
        [(_, only)] => format!("\n{only}\n"),
        [tested @ .., (_, last)] => {
            let branch =
                |(test, start): &(String, String)| format!("if {test}; then\n    {start}\nel");
            format!("\n{}se\n    {last}\nfi\n", tested.iter().map(branch).collect::<String>())
        }
    };
    text + "exit 0\n"
}

fn switch_start(platform: &Platform, window: Duration) -> (String, String) {
    let probe = probe(platform).unwrap_or_default();
    let program = quote(probe.split(' ').next().unwrap_or_default());
    let [suffix, busy] =
        [&platform.json_suffix, &platform.busy].map(|it| quote(it.as_deref().unwrap_or_default()));
    let mut start = format!("switch_collect {} {suffix} {busy} \"$@\"", platform.id);
    let longer = clock::lengthened(window, platform.least_window());
    if longer > window {
        start.insert_str(0, &format!("window={}; ", longer.as_secs()));
    }
    (format!("command -v {program} >/dev/null"), start)
}

const PARTS: [(&str, bool); 2] = [("settings", false), ("counters", true)];

fn switch_functions(plan: &Plan, platform: &Platform) -> String {
    let functions = PARTS.map(|(part, counters)| {
        let reads = plan.reads_of(platform).into_iter().map(|(_, read)| read);
        let (close, usual): (Vec<_>, Vec<_>) =
            reads.filter(|read| read.counter == counters).partition(|read| is_close(read));
        let closely = format!("{}_port_{part}", platform.id);
        let usual = format!("{}    {closely}\n", statements(plan, platform, &usual));
        function(&closely, &statements(plan, platform, &close))
            + &function(&format!("{}_{part}", platform.id), &usual)
    });
    functions.concat()
}

/// The script does not tell drivers apart, so each read tries every driver's forms in turn.
fn host_functions(plan: &Plan) -> String {
    let mut merged: Vec<(&str, Read)> = Vec::new();
    let platforms = plan.platforms.running_on(DeviceKind::Host);
    for (id, read) in platforms.into_iter().flat_map(|platform| plan.reads_of(platform)) {
        let Some((_, earlier)) = merged.iter_mut().find(|(earlier, _)| *earlier == id) else {
            merged.push((id, read.clone()));
            continue;
        };
        for form in &read.forms {
            if earlier.forms.iter().all(|known| *known.run != *form.run) {
                earlier.forms.push(form.clone());
            }
        }
    }
    let functions = PARTS.map(|(part, counters)| {
        let reads = merged.iter().map(|(_, read)| read).filter(|read| read.counter == counters);
        let reads: Vec<_> = reads.filter(|read| !is_close(read)).collect();
        function(&format!("host_{part}"), &statements(plan, plan.platforms.host(), &reads))
    });
    functions.concat()
}

/// Without the first line, which is for the linter.
fn body(file: &str) -> &str {
    file.split_once('\n').map_or(file, |(_, rest)| rest)
}

fn function(name: &str, statements: &str) -> String {
    format!("{name}() {{\n{}}}\n", if statements.is_empty() { "    :\n" } else { statements })
}
