//! Every situation, on every shape of fabric.

use roce_simulator::{Fault, Net, Shape, Truth};
use roce_triage::report::{Report, Verdict};

use crate::{brief, faults, is_guilty, report_on, suffering};

/// The finding that must rank first, and words that its fix must hold.
pub const EXPECTED: [(Fault, &str, &str); 25] = [
    (Fault::HighThreshold, "pause-without-ecn", "min-threshold 150000"),
    (Fault::EcnOffOnPort, "pause-without-ecn", "qos congestion-control profile"),
    (Fault::NotEct, "pause-without-ecn", "ECT"),
    (Fault::SmallPool, "discards-without-pause", "roce-lossless memory-percent 50"),
    (Fault::PfcOffOnPort, "discards-without-pause", "qos pfc profile"),
    (Fault::LongCable, "headroom-too-small", "cable-length 300"),
    (Fault::NicIgnoresPause, "pfc-mismatch", "--pfc 0,0,"),
    (Fault::NicOnOtherPriority, "pfc-mismatch", "--pfc 0,0,"),
    (Fault::NicOnLinkPause, "link-pause-conflict", "rx off tx off"),
    (Fault::NicTrustsPcp, "traffic-in-wrong-class", "--trust dscp"),
    (Fault::UnmarkedSender, "traffic-in-wrong-class", "/tc/1/traffic_class"),
    (Fault::LeafTrustsPcp, "traffic-in-wrong-class", "trust both"),
    (Fault::LeafLossy, "single-leaf-inconsistency", "mode lossless"),
    (Fault::LeafUnconfigured, "roce-disabled", "nv set qos roce mode lossless"),
    (Fault::SlowNic, "slow-receiver", "PCIe"),
    (Fault::StuckNic, "pause-storm", "reset"),
    (Fault::SendersIgnoreCnps, "congestion-control-off", "roce_rp/enable"),
    (Fault::ReceiverSendsNoCnps, "congestion-control-off", "roce_np/enable"),
    (Fault::WideIncast, "oversubscribed", "capacity"),
    (Fault::OneHotUplink, "uplink-imbalance", "hash"),
    (Fault::BadCable, "link-errors", "cable"),
    (Fault::SmallUplinkMtu, "mtu-mismatch", "link mtu 9216"),
    (Fault::SmallHostMtu, "mtu-mismatch", "mtu 9000"),
    (Fault::RedOn, "wred-drops", "red disable"),
    (Fault::Spraying, "packet-reordering", "by flow"),
];

fn problem(net: &Net, truth: &Truth, report: &Report, id: &str, fix: &str) -> Option<&'static str> {
    let Some(first) = faults(report).next().filter(|first| first.id == id) else {
        return Some("another finding ranks first");
    };
    let remedy = first.fix.clone().unwrap_or_default();
    let port = truth.port.map(|port| net.ports[port].name.as_str());
    if faults(report).any(|finding| !is_guilty(net, truth, finding)) {
        Some("an innocent device is blamed")
    } else if port.is_some() && first.at.interface.as_deref() != port {
        Some("another port is named")
    } else if !(remedy.commands.join("\n") + &remedy.advice.unwrap_or_default()).contains(fix) {
        Some("the fix is wrong")
    } else if remedy.commands.is_empty() != remedy.rollback.is_empty() {
        Some("there is no rollback")
    } else {
        first.evidence.is_empty().then_some("nothing is cited")
    }
}

/// `except` are the situations that this shape cannot have.
pub fn names_every_cause(shape: Shape, nic: usize, except: &[Fault]) {
    let mut problems = Vec::new();
    for (fault, id, fix) in EXPECTED.into_iter().filter(|(fault, ..)| !except.contains(fault)) {
        let (net, truth) = suffering(shape, fault, nic);
        let report = report_on(&net.logs());
        let problem = problem(&net, &truth, &report, id, fix);
        problems
            .extend(problem.map(|problem| format!("{fault:?}: {problem}: {:?}", brief(&report))));
    }
    for fault in [Fault::None, Fault::HeldIncast] {
        let report = report_on(&suffering(shape, fault, nic).0.logs());
        let alarms =
            report.findings.iter().any(|f| f.severity != roce_triage::report::Severity::Info);
        if report.verdict != Verdict::Healthy || alarms || !report.missing.is_empty() {
            problems.push(format!("{fault:?}: {}: {:?}", report.summary, brief(&report)));
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn two_tiers() {
    names_every_cause(Shape::default(), 4, &[]);
}

#[test]
fn another_priority_and_speed() {
    names_every_cause(
        Shape { priority: 4, speed: 400, leaves: 3, spines: 3, ..Shape::default() },
        8,
        &[],
    );
}

#[test]
fn the_samples_are_what_the_simulator_prints() {
    for name in roce_simulator::samples::NAMES {
        for log in roce_simulator::samples::logs(name).unwrap() {
            let path = format!("{}/samples/{name}/{}", env!("CARGO_MANIFEST_DIR"), log.file_name());
            let stored = std::fs::read_to_string(&path).unwrap();
            assert!(
                stored == log.text(),
                "{path} is stale: cargo run -p roce-simulator -- --samples samples"
            );
        }
    }
}
