//! Rails, MLAG and three tiers.

use roce_simulator::{Fault, Qos, Shape};
use roce_triage::report::{Severity, Verdict};

use crate::faults::names_every_cause;
use crate::{RULES, brief, capture_of, files, report_on, suffering};

const RAILS: Shape = Shape {
    pods: 1,
    leaves: 2,
    spines: 1,
    hosts: 2,
    rails: 8,
    mlag: false,
    speed: 400,
    priority: 3,
};
const MLAG: Shape = Shape { leaves: 4, spines: 2, rails: 1, mlag: true, speed: 100, ..RAILS };
const THREE_TIERS: Shape = Shape { pods: 2, leaves: 2, spines: 2, hosts: 3, rails: 1, ..RAILS };

#[test]
fn three_tiers() {
    names_every_cause(THREE_TIERS, 7, &[]);
}

#[test]
fn pause_is_followed_across_the_super_spines() {
    let report = report_on(&suffering(THREE_TIERS, Fault::HighThreshold, 7).0.logs());
    let held: Vec<_> =
        report.findings[0].effects.iter().map(|effect| effect.at.device.as_str()).collect();
    for victim in ["spine03", "core01", "spine01", "leaf01", "gpu01"] {
        assert!(held.contains(&victim), "{victim} is not among {held:?}");
    }
    let across_a_link = |hop: &&roce_triage::report::PauseHop| hop.from.device != hop.to.device;
    assert!(report.findings[0].pause_path.iter().all(|hop| hop.measured == across_a_link(&hop)));
}

#[test]
fn spines_may_differ_from_leaves() {
    let (mut net, _) = suffering(THREE_TIERS, Fault::HeldIncast, 0);
    for device in net.devices.iter_mut().filter(|device| device.name.starts_with("spine")) {
        device.qos =
            Some(Qos { ecn_min: 900_000, ecn_max: 4_000_000, pool_percent: 80, ..Qos::default() });
    }
    let report = report_on(&net.logs());
    assert_eq!(report.verdict, Verdict::Healthy, "{:?}", brief(&report));
}

#[test]
fn eight_rails() {
    // With one spine there is no second uplink.
    names_every_cause(RAILS, 13, &[Fault::OneHotUplink]);
}

#[test]
fn one_nic_of_eight_is_named_and_the_north_south_one_is_not() {
    let (mut net, _) = suffering(RAILS, Fault::None, 0);
    let odd = net.nics()[13];
    net.ports[odd].nic.as_mut().unwrap().trusts_dscp = false;
    let report = report_on(&net.logs());
    let findings: Vec<_> =
        brief(&report).into_iter().filter(|line| !line.contains(" info ")).collect();
    assert_eq!(findings, ["nic-inconsistency gpu02 ens6np0 fault likely"]);
    assert_eq!(
        report.findings[0].fix.as_ref().unwrap().commands,
        ["sudo mlnx_qos -i ens6np0 --trust dscp"]
    );
}

#[test]
fn a_cause_on_one_rail_does_not_explain_loss_on_another() {
    let (mut net, _) = suffering(RAILS, Fault::BadCable, 0);
    let elsewhere = net.nics()[5];
    net.ports[elsewhere].moved.out_of_sequence = 90_000;
    let report = report_on(&net.logs());
    assert!(
        brief(&report).contains(&"retransmissions gpu01 ens6np0 fault possible".into()),
        "{:?}",
        brief(&report)
    );
}

#[test]
fn an_mlag_bond_with_both_members_is_healthy() {
    let report = report_on(&suffering(MLAG, Fault::HeldIncast, 2).0.logs());
    assert_eq!(report.verdict, Verdict::Healthy, "{:?}", brief(&report));
}

#[test]
fn pause_reaches_the_right_member_of_an_mlag_bond() {
    let report = report_on(&suffering(MLAG, Fault::SlowNic, 3).0.logs());
    assert_eq!(brief(&report)[0], "slow-receiver gpu02 ens2np0 fault confirmed");
    assert_eq!(crate::faults(&report).count(), 1, "{:?}", brief(&report));
}

#[test]
fn a_dead_member_is_named_and_the_leaf_that_carries_its_load_is_not() {
    let mut net = MLAG.cable();
    let (alive, dead) = (net.nics()[0], net.nics()[1]);
    let ends = [dead, net.peer(dead)];
    ends.into_iter().for_each(|end| net.ports[end].down = true);
    net.suffer(Fault::WideIncast, alive);
    let report = report_on(&net.logs());
    let faults: Vec<_> = crate::faults(&report).map(|f| format!("{} {}", f.id, f.at)).collect();
    assert_eq!(faults, ["bond-member-down gpu01 ens2np0"]);
    assert!(report.findings[0].effects.len() > 2);
}

#[test]
fn a_qos_fix_goes_on_the_bond_and_the_watchdog_on_its_member() {
    let on_a_bond = |fault, extra: &str| {
        let mut files = files(&suffering(MLAG, fault, 0).0.logs());
        files[0].1 += "cumulus@leaf01:mgmt:~$ nv config show -o commands\nnv set interface bond1 bond member swp3\n";
        files[0].1 += extra;
        crate::report_on_files(files).findings[0].fix.clone().unwrap()
    };
    let fix = on_a_bond(
        Fault::EcnOffOnPort,
        "nv set interface bond1 qos congestion-control profile quiet\n",
    );
    assert_eq!(fix.commands[0], "nv unset interface bond1 qos congestion-control profile");
    assert_eq!(fix.rollback[0], "nv set interface bond1 qos congestion-control profile quiet");
    let watchdog = "cumulus@leaf01:mgmt:~$ nv show interface swp3 qos pfc-watchdog\n       operational  applied\n-----  -----------  -------\nstate  disabled\n";
    assert_eq!(
        on_a_bond(Fault::StuckNic, watchdog).commands[0],
        "nv set interface swp3 qos pfc-watchdog state enabled"
    );
}

#[test]
fn two_roots_stay_apart_and_the_complaint_orders_them() {
    let (mut net, _) = suffering(Shape::default(), Fault::SlowNic, 0);
    net.suffer(Fault::EcnOffOnPort, net.nics()[7]);
    let capture = capture_of(files(&net.logs()));
    let ranked = |a: &str, b: &str| {
        let report =
            roce_triage::app::diagnose::diagnose(&capture, &RULES, Some(&(a.into(), b.into())))
                .unwrap();
        let faults = report
            .findings
            .iter()
            .filter(|f| f.severity == Severity::Fault && !f.effects.is_empty());
        faults.map(|f| format!("{} {}", f.id, f.at.device)).collect::<Vec<_>>()
    };
    assert_eq!(ranked("gpu11", "gpu08"), ["pause-without-ecn leaf03", "slow-receiver gpu01"]);
    assert_eq!(
        ranked("gpu05", "gpu01.lab.example"),
        ["slow-receiver gpu01", "pause-without-ecn leaf03"]
    );
}

/// Two leaves and two spines, each of whose ring ports is paused by the next and sends nothing.
fn deadlocked() -> roce_simulator::Net {
    let mut net = Shape { leaves: 2, hosts: 2, ..Shape::default() }.cable();
    // Leaves are devices 0 and 1, and spines 2 and 3. Port N of one tier leads to switch N of the other.
    for (switch, port) in [(0, 0), (2, 1), (1, 1), (3, 0)] {
        let held = net.devices[switch].ports[port];
        let holder = net.peer(held);
        (net.ports[held].moved.paused, net.ports[holder].moved.pausing) = (0.99, 0.99);
    }
    net
}

#[test]
fn a_ring_that_sends_nothing_is_one_deadlock() {
    let report = report_on(&deadlocked().logs());
    assert_eq!(brief(&report), ["pfc-deadlock leaf01 swp1 fault confirmed"]);
    let ring = "leaf01:swp1 > spine01:swp2 > leaf02:swp2 > spine02:swp1";
    assert!(report.findings[0].summary.contains(ring), "{}", report.findings[0].summary);
}

#[test]
fn a_ring_that_ends_at_a_stuck_nic_is_a_storm() {
    let mut net = deadlocked();
    let (nic, port) = (net.nics()[0], net.peer(net.nics()[0]));
    (net.ports[nic].moved.pausing, net.ports[port].moved.paused) = (0.99, 0.99);
    let report = report_on(&net.logs());
    let faults: Vec<_> = crate::faults(&report).map(|f| format!("{} {}", f.id, f.at)).collect();
    assert_eq!(faults, ["pause-storm gpu01 ens1np0"]);
}
