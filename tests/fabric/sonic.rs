//! The same faults on SONiC, alone and under Cumulus spines.

use roce_simulator::{Fault, Log, Net, Shape, Truth};
use roce_triage::report::{Confidence, Report, Verdict};

use crate::faults::EXPECTED;
use crate::{brief, faults, is_guilty, report_on, without};

fn suffering(switches: &str, fault: Fault) -> (Net, Truth) {
    let mut net = Shape { leaves: 3, hosts: 2, ..Shape::default() }.cable();
    net.run_sonic(switches);
    net.seconds = 60;
    let truth = net.suffer(fault, net.nics()[3]);
    (net, truth)
}

fn names_every_cause(switches: &str) {
    let mut problems = Vec::new();
    for (fault, id, _) in EXPECTED {
        let (net, truth) = suffering(switches, fault);
        let report = report_on(&net.logs());
        let fix =
            faults(&report).next().filter(|first| first.id == id).and_then(|it| it.fix.clone());
        let on_sonic = |name: &str| net.devices.iter().any(|it| it.sonic && it.name == name);
        let is_spelled = fix.is_some_and(|fix| {
            let text = [fix.commands.concat(), fix.rollback.concat()].concat();
            fix.commands.is_empty() == fix.rollback.is_empty()
                && !(on_sonic(&fix.device) && (text.contains("nv ") || text.contains('<')))
        });
        if !is_spelled || faults(&report).any(|finding| !is_guilty(&net, &truth, finding)) {
            problems.push(format!("{fault:?}: {:?}", brief(&report)));
        }
    }
    for fault in [Fault::None, Fault::HeldIncast] {
        let report = report_on(&suffering(switches, fault).0.logs());
        if report.verdict != Verdict::Healthy || !report.findings.is_empty() {
            problems.push(format!("{fault:?}: {}: {:?}", report.summary, brief(&report)));
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn on_sonic_alone() {
    names_every_cause("");
}

#[test]
fn on_sonic_leaves_under_cumulus_spines() {
    names_every_cause("leaf");
}

fn switches_only(fault: Fault) -> Vec<Log> {
    without(suffering("", fault).0.logs(), "gpu", "")
}

fn asks(report: &Report, device: &str, words: &str) -> bool {
    report.missing.iter().any(|it| it.device == device && it.command.contains(words))
}

#[test]
fn frames_alone_leave_a_slow_receiver_open_and_ask_for_its_counters() {
    let report = report_on(&switches_only(Fault::SlowNic));
    let first = &report.findings[0];
    assert_eq!((&*first.id, &*first.at.device), ("slow-receiver", "gpu04"));
    assert_eq!(first.confidence, Confidence::Possible);
    assert!(asks(&report, "gpu04", "ethtool -S"), "{:#?}", report.missing);
}

#[test]
fn a_bound_is_never_printed_as_measured() {
    let report = report_on(&switches_only(Fault::HighThreshold));
    let first = &report.findings[0];
    assert_eq!((&*first.id, &*first.at.device), ("pause-without-ecn", "leaf02"));
    assert!(first.summary.contains("pause at most "), "{}", first.summary);
    assert!(first.pause_path.len() > 2);
    assert!(first.pause_path.iter().all(|hop| hop.share.is_none() && hop.share_at_most.is_some()));
    assert!(first.effects.iter().all(|it| it.symptom != "pause" || it.summary.contains("at most")));
}

#[test]
fn the_other_end_of_a_link_gives_the_duration() {
    let report = report_on(&suffering("leaf", Fault::HighThreshold).0.logs());
    let to_spine = report.findings[0].pause_path.iter().find(|hop| hop.to.device == "spine01");
    assert!(to_spine.and_then(|hop| hop.share).is_some_and(|share| (share - 0.42).abs() < 0.01));
}

#[test]
fn the_stock_map_leaves_dscp_26_lossy() {
    let (mut net, _) = suffering("", Fault::None);
    for port in net.ports.iter_mut().filter(|port| port.nic.is_none()) {
        port.moved.sent_lossy = std::mem::take(&mut port.moved.sent);
    }
    let mut logs = net.logs();
    for entry in logs.iter_mut().flat_map(|log| &mut log.entries) {
        entry.output = entry
            .output
            .replace(r#""26": "3""#, r#""26": "0""#)
            .replace(r#""24": "3""#, r#""24": "0""#);
    }
    let report = report_on(&logs);
    assert!(
        faults(&report)
            .all(|it| it.id == "traffic-in-wrong-class" && !it.at.device.starts_with("gpu")),
        "{:?}",
        brief(&report)
    );
    assert_eq!(
        faults(&report).count(),
        net.devices
            .iter()
            .filter(|it| it.sonic
                && it.ports.iter().any(|&port| net.ports[port].moved.sent_lossy > 0.0))
            .count()
    );
    let fix = faults(&report).next().unwrap().fix.as_ref().unwrap();
    assert_eq!(fix.commands, ["sudo sonic-db-cli CONFIG_DB hset 'DSCP_TO_TC_MAP|ROCE' 26 3"]);
    assert_eq!(fix.rollback, ["sudo sonic-db-cli CONFIG_DB hset 'DSCP_TO_TC_MAP|ROCE' 26 0"]);
}

#[test]
fn readings_that_count_from_different_snapshots_give_no_delta() {
    let mut logs = switches_only(Fault::PfcOffOnPort);
    for log in &mut logs {
        let last = log.entries.iter_mut().rfind(|it| it.command == "show pfc counters").unwrap();
        last.output.insert_str(0, "Last cached time was 2026-12-09 14:20:30.120000\n");
    }
    let pause = &report_on(&logs).steps[2];
    assert!(pause.coverage.starts_with("0 of "), "{}", pause.coverage);
}

#[test]
fn a_window_shorter_than_two_polls_proves_no_queue_idle() {
    let (mut net, _) = suffering("", Fault::None);
    net.seconds = 10;
    let report = report_on(&net.logs());
    assert_eq!(report.verdict, Verdict::Inconclusive);
    assert!(
        report.notes.iter().any(|note| note.contains("too close together")),
        "{:?}",
        report.notes
    );
}

#[test]
fn each_system_is_asked_in_its_own_commands() {
    let logs = without(suffering("leaf", Fault::SlowNic).0.logs(), "", "counters");
    let report = report_on(&without(logs, "gpu", ""));
    let of = |platform: &str| -> String {
        report.missing.iter().filter(|it| it.platform == platform).map(|it| &*it.command).collect()
    };
    assert!(of("SONiC").contains("show pfc counters") && !of("SONiC").contains("nv "));
    assert!(of("Cumulus Linux").contains("nv show") && !of("Cumulus Linux").contains("show pfc"));
}
