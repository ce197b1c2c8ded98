//! Cabling by its pattern and by a plan, on a cluster of 64 hosts by 8 rails and on small ones.

use proptest::prelude::*;
use roce_simulator::{Net, Shape};
use roce_triage::app::diagnose;
use roce_triage::fabric::expected::Plan;
use roce_triage::report::{Report, Severity};
use roce_triage::rules::Rules;

use crate::{brief, capture_of, files, report_on, without};

const CLUSTER: Shape = Shape { leaves: 8, hosts: 8, spines: 4, rails: 8, ..SMALL };
const SMALL: Shape = Shape {
    pods: 1,
    leaves: 3,
    spines: 2,
    hosts: 4,
    rails: 4,
    mlag: false,
    speed: 200,
    priority: 3,
};

fn label(net: &Net, port: usize) -> String {
    format!("{} {}", net.device_of(port).name, net.ports[port].name)
}

fn swap(net: &mut Net, a: usize, b: usize) {
    let (of_a, of_b) = (net.peer(a), net.peer(b));
    for (near, far) in [(a, of_b), (b, of_a)] {
        (net.ports[near].peer, net.ports[far].peer) = (Some(far), Some(near));
    }
}

fn unplug(net: &mut Net, port: usize) {
    for end in [port, net.peer(port)] {
        (net.ports[end].peer, net.ports[end].down) = (None, true);
    }
}

fn uplinks(net: &Net) -> Vec<usize> {
    let is = |port: usize, role| net.device_of(port).name.starts_with(role);
    (0..net.ports.len()).filter(|&port| is(port, "leaf") && is(net.peer(port), "spine")).collect()
}

/// Only what shows the cabling, which keeps a large cluster small.
fn lldp(net: &Net) -> Vec<(String, String)> {
    let mut logs = net.logs();
    for log in &mut logs {
        let shows_cabling =
            |command: &str| command == "nv show interface" || command.starts_with("ip ");
        log.entries.retain(|entry| shows_cabling(&entry.command));
    }
    files(&logs)
}

fn miscabled(report: &Report) -> Vec<(String, Severity)> {
    let found = report.findings.iter().filter(|finding| finding.id == "miscabled");
    let mut places: Vec<_> = found.map(|it| (it.at.to_string(), it.severity)).collect();
    places.sort();
    places
}

fn faults_at(net: &Net, ports: &[usize]) -> Vec<(String, Severity)> {
    let mut places: Vec<_> = ports.iter().map(|&it| (label(net, it), Severity::Fault)).collect();
    places.sort();
    places
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(17),
        failure_persistence: None,
        ..ProptestConfig::with_cases(6)
    })]

    #[test]
    fn swapped_rails_and_a_missing_uplink_are_found_in_a_cluster(
        host in 0..64usize, rail in 0..8usize, step in 1..8usize, uplink in 0..256usize,
    ) {
        let mut net = CLUSTER.cable();
        let (nics, uplink) = (net.nics(), uplinks(&net)[uplink]);
        let (a, b) = (nics[8 * host + rail], nics[8 * host + (rail + step) % 8]);
        swap(&mut net, a, b);
        unplug(&mut net, uplink);
        let report = crate::report_on_files(lldp(&net));
        prop_assert_eq!(miscabled(&report), faults_at(&net, &[a, b, uplink]));
    }
}

#[test]
fn sound_cabling_draws_no_finding() {
    let bonded = Shape { mlag: true, rails: 1, leaves: 4, ..SMALL };
    for shape in [CLUSTER, SMALL, bonded, Shape { pods: 2, ..SMALL }, Shape { hosts: 1, ..SMALL }] {
        assert_eq!(miscabled(&crate::report_on_files(lldp(&shape.cable()))), [], "{shape:?}");
    }
}

#[test]
fn a_stray_is_told_its_leaf_even_when_no_host_was_read() {
    let mut net = SMALL.cable();
    let nics = net.nics();
    swap(&mut net, nics[16], nics[17]);
    // As lldpd does with `portidsubtype ifname`.
    for port in &mut net.ports {
        port.nic.iter_mut().for_each(|nic| nic.mac.clone_from(&port.name));
    }
    let report = report_on(&without(net.logs(), "gpu", ""));
    let stray = report.findings.iter().find(|it| it.at.to_string() == "gpu05 ens1np0");
    let summary = stray.map(|it| it.summary.as_str()).unwrap_or_default();
    assert!(
        summary.contains("leaf05:swp3") && summary.ends_with("to leaf02."),
        "{:?}",
        brief(&report)
    );
}

#[test]
fn an_uplink_that_is_up_and_silent_is_not_called_missing() {
    let mut net = SMALL.cable();
    let uplink = uplinks(&net)[0];
    for end in [uplink, net.peer(uplink)] {
        net.ports[end].peer = None;
    }
    assert_eq!(miscabled(&report_on(&net.logs())), []);
}

fn sheet(net: &Net) -> String {
    let cables = (0..net.ports.len()).filter(|&port| net.peer(port) > port);
    let row = |port| {
        format!("{},{},{}G\n", label(net, port), label(net, net.peer(port)), net.ports[port].speed)
    };
    format!(
        "Device,Port,Peer,Peer port,Speed\n{}",
        cables.map(row).collect::<String>().replace(' ', ",")
    )
}

fn against(plan: &str, files: Vec<(String, String)>) -> Report {
    let mut rules = Rules::load(&[], &[]).unwrap();
    rules.yardsticks.plan = Some(Plan::parse("plan.csv", plan).unwrap());
    diagnose::diagnose(&capture_of(files), &rules, None).unwrap()
}

#[test]
fn a_plan_finds_what_every_host_has_wrong_and_each_fault_once() {
    let mut net = SMALL.cable();
    let (plan, nics, uplinks) = (sheet(&net), net.nics(), uplinks(&net));
    let sound = against(&plan, lldp(&net));
    assert_eq!(miscabled(&sound), []);
    assert!(
        sound.notes.iter().any(|it| it.contains("72 are as planned and 0 not")),
        "{:?}",
        sound.notes
    );

    let mut few = net.clone();
    swap(&mut few, nics[0], nics[1]);
    unplug(&mut few, uplinks[5]);
    for end in [nics[9], few.peer(nics[9])] {
        few.ports[end].speed = 100;
    }
    let expected = faults_at(&few, &[nics[0], nics[1], uplinks[5], nics[9]]);
    let report = against(&plan, lldp(&few));
    assert_eq!(miscabled(&report), expected);
    let rows = &report.sections[0].rows;
    assert_eq!(rows.len(), 4);
    assert!(
        rows.iter().any(|row| row[..3] == ["gpu03 ens2np0", "100 Gb/s", "200 Gb/s"]),
        "{rows:?}"
    );

    nics.chunks(4).for_each(|host| swap(&mut net, host[2], host[3]));
    assert_eq!(miscabled(&crate::report_on_files(lldp(&net))), []);
    let report = against(&plan, lldp(&net));
    assert!(report.summary.contains("not as planned"), "{}", report.summary);
}

#[test]
fn another_port_of_the_right_switch_is_only_a_warning() {
    let mut net = SMALL.cable();
    let (plan, nics) = (sheet(&net), net.nics());
    swap(&mut net, nics[0], nics[4]);
    let found = miscabled(&against(&plan, lldp(&net)));
    assert_eq!(found.len(), 2, "{found:?}");
    assert!(found.iter().all(|(_, severity)| *severity == Severity::Warning), "{found:?}");
}
