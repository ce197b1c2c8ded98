//! Which readings a delta may span.

use roce_simulator::{Fault, Log, Shape};
use roce_triage::report::{Confidence, Verdict};

use crate::{brief, faults, files, report_on, report_on_files, suffering, without};

fn logs(fault: Fault) -> Vec<Log> {
    suffering(Shape { leaves: 3, hosts: 2, ..Shape::default() }, fault, 2).0.logs()
}

/// The same files, as sent in another round of the ticket.
fn round(logs: &[Log], folder: &str, day: &str) -> Vec<(String, String)> {
    files(logs)
        .into_iter()
        .map(|(name, text)| (format!("{folder}/{name}"), text.replace("Wed Dec  9", day)))
        .collect()
}

fn second_date(log: &Log) -> usize {
    log.entries.iter().rposition(|entry| entry.command == "date").unwrap()
}

#[test]
fn the_newest_round_wins_in_whatever_order_the_files_come() {
    let before = round(&logs(Fault::HighThreshold), "b", "Wed Dec  9");
    let after = round(&logs(Fault::HeldIncast), "a", "Fri Dec 11");
    for files in [[before.clone(), after.clone()].concat(), [after, before].concat()] {
        let report = report_on_files(files);
        assert_eq!(report.verdict, Verdict::Healthy, "{:?}", brief(&report));
        let change = &report.changes[0];
        assert_eq!(
            (change.at.device.as_str(), change.setting.as_str()),
            ("leaf02", "min-threshold")
        );
        assert!(report.window.unwrap().start.starts_with("2026-12-11"));
    }
}

#[test]
fn old_counters_do_not_judge_a_new_configuration() {
    let mut after = logs(Fault::HeldIncast);
    after.retain(|log| log.device == "leaf02");
    after[0].entries.retain(|entry| ["date", "nv show qos roce"].contains(&entry.command.as_str()));
    let before = round(&logs(Fault::HighThreshold), "1", "Wed Dec  9");
    let report = report_on_files([before, round(&after, "2", "Fri Dec 11")].concat());
    assert_eq!(report.verdict, Verdict::Inconclusive, "{:?}", brief(&report));
    assert!(report.missing.iter().any(|missing| missing.device == "leaf02" && missing.twice));
}

#[test]
fn no_delta_crosses_a_command_that_clears_counters() {
    let mut logs = logs(Fault::BadCable);
    for log in &mut logs {
        let cleared = roce_simulator::Entry {
            command: "nv action clear interface counters".into(),
            output: String::new(),
        };
        log.entries.insert(second_date(log), cleared);
    }
    let report = report_on(&without(logs, "gpu", ""));
    assert_eq!(report.verdict, Verdict::Inconclusive);
    assert!(report.findings.iter().all(|finding| finding.confidence != Confidence::Confirmed));
}

#[test]
fn one_reading_confirms_nothing_from_counters() {
    for fault in [Fault::LongCable, Fault::SlowNic, Fault::BadCable, Fault::NotEct] {
        let mut logs = logs(fault);
        for log in &mut logs {
            let first = log.entries.iter().position(|entry| entry.command == "date").unwrap();
            log.entries.drain(first..second_date(log));
        }
        let report = report_on(&logs);
        assert_eq!(report.verdict, Verdict::Inconclusive, "{fault:?}: {:?}", brief(&report));
        assert!(report.missing.iter().any(|missing| missing.twice));
    }
}

#[test]
fn readings_with_no_times_still_give_deltas() {
    let untimed = |fault| report_on(&without(logs(fault), "", "date"));
    assert_eq!(brief(&untimed(Fault::BadCable))[0], "link-errors spine01 swp2 fault confirmed");
    assert_eq!(
        brief(&untimed(Fault::HighThreshold))[0],
        "pause-without-ecn leaf02 swp3 fault likely"
    );
    assert_eq!(faults(&untimed(Fault::HeldIncast)).count(), 0);
}

#[test]
fn a_date_typed_after_each_reading_times_it_too() {
    let mut logs = logs(Fault::SlowNic);
    for log in &mut logs {
        let (first, second) =
            (log.entries.iter().position(|e| e.command == "date").unwrap(), second_date(log));
        log.entries[first..second].rotate_left(1);
        log.entries[second..].rotate_left(1);
    }
    let report = report_on(&logs);
    assert_eq!(brief(&report)[0], "slow-receiver gpu03 ens1np0 fault confirmed");
    assert_eq!(report.window.unwrap().seconds, 30.0);
}

#[test]
fn each_device_is_judged_over_its_own_interval() {
    let of_length = |seconds| {
        let (mut net, _) = suffering(Shape::default(), Fault::SlowNic, 4);
        net.seconds = seconds;
        net.logs()
    };
    let (short, long) = (of_length(10), of_length(300));
    let mixed: Vec<Log> = short
        .into_iter()
        .zip(long)
        .enumerate()
        .map(|(n, (s, l))| if n % 2 == 0 { s } else { l })
        .collect();
    let report = report_on(&mixed);
    assert_eq!(brief(&report), ["slow-receiver gpu05 ens1np0 fault confirmed"]);
    assert!(report.findings[0].summary.contains("68% of the time"));
}
