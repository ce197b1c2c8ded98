//! A fabric against a known good capture.

use roce_simulator::{Log, Net, Shape};
use roce_triage::app::diagnose;
use roce_triage::fabric::expected::Baseline;
use roce_triage::report::{Report, Severity};
use roce_triage::rules::Rules;

use crate::{RULES, brief, capture_of, files};

fn against(good: &[Log], judged: &[Log]) -> Report {
    let baseline = Baseline::of("good", &RULES.fabric_of(&capture_of(files(good)))).unwrap();
    let mut rules = Rules::load(&[], &[]).unwrap();
    rules.yardsticks.baseline = Some(baseline);
    diagnose::diagnose(&capture_of(files(judged)), &rules, None).unwrap()
}

fn with_ecn_min(devices: &[&str], bytes: u64) -> Net {
    let mut net = Shape::default().cable();
    let chosen =
        net.devices.iter_mut().filter(|it| devices.iter().any(|name| it.name.starts_with(name)));
    chosen.for_each(|switch| switch.qos.as_mut().unwrap().ecn_min = bytes);
    net
}

fn only(net: &Net, devices: &[&str]) -> Vec<Log> {
    net.logs().into_iter().filter(|log| devices.contains(&&*log.device)).collect()
}

fn blamed(report: &Report) -> Vec<(&str, &str)> {
    let mut blamed: Vec<_> = report.findings.iter().map(|it| (&*it.id, &*it.at.device)).collect();
    blamed.sort_unstable();
    blamed
}

#[test]
fn a_fabric_does_not_drift_from_itself() {
    let net = with_ecn_min(&["spine"], 400_000);
    for good in [net.logs(), only(&net, &["leaf02", "spine01", "gpu04"])] {
        assert_eq!(brief(&against(&good, &net.logs())), [""; 0]);
    }
}

#[test]
fn one_good_device_of_each_role_shows_what_is_wrong_everywhere() {
    let good = only(&Shape::default().cable(), &["leaf01", "spine01", "gpu01"]);
    let report = against(&good, &with_ecn_min(&["leaf"], 600_000).logs());
    let text = serde_json::to_string(&report.findings).unwrap();
    assert!(report.findings.iter().all(|it| it.id == "baseline-drift"), "{:?}", brief(&report));
    assert!((1..=4).all(|leaf| text.contains(&format!("leaf0{leaf}"))) && !text.contains("spine"));
    assert!(text.contains("min-threshold 150000"), "{text}");
    assert_eq!(report.sections[0].rows[0][..3], ["ECN min-threshold", "586 KB", "146 KB"]);
}

#[test]
fn the_one_switch_that_has_not_drifted_is_not_blamed() {
    let drifted = with_ecn_min(&["leaf01", "leaf02", "leaf03"], 600_000).logs();
    assert_eq!(blamed(&crate::report_on(&drifted)), [("single-leaf-inconsistency", "leaf04")]);
    let report = against(&Shape::default().cable().logs(), &drifted);
    let found = blamed(&report);
    assert!(
        !found.is_empty() && found.iter().all(|&(id, at)| id == "baseline-drift" && at != "leaf04"),
        "{found:?}"
    );
}

#[test]
fn a_role_that_the_baseline_lacks_is_named_and_not_judged() {
    let report = against(
        &only(&Shape::default().cable(), &["leaf01"]),
        &with_ecn_min(&["spine"], 400_000).logs(),
    );
    assert_eq!(brief(&report), [""; 0]);
    assert!(
        report.notes.iter().any(|it| it.contains("Not compared with it: gpu01")),
        "{:?}",
        report.notes
    );
}

fn host(name: &str, [firmware, psid, driver, width, mtu]: [&str; 5]) -> (String, String) {
    let text = format!(
        "{name}$ rdma link\nlink mlx5_0/1 state ACTIVE physical_state LINK_UP netdev ens1np0\n\
         {name}$ ip link show ens1np0\n4: ens1np0: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu {mtu} qdisc mq state UP mode DEFAULT\n\
         {name}$ ethtool -i ens1np0\ndriver: mlx5_core\nversion: {driver}\nfirmware-version: {firmware} ({psid})\nbus-info: 0000:17:00.0\n\
         {name}$ cat /sys/class/infiniband/mlx5_0/device/current_link_width\n{width}\n"
    );
    (format!("{name}.log"), text.replace(&format!("{name}$"), &format!("root@{name}:~#")))
}

#[test]
fn a_host_is_held_to_its_firmware_driver_pcie_and_mtu() {
    const GOOD: [&str; 5] = ["28.43.1014", "MT_0000000838", "24.10-1.1.4", "16", "9000"];
    let mut rules = Rules::load(&[], &[]).unwrap();
    rules.yardsticks.baseline =
        Baseline::of("good", &RULES.fabric_of(&capture_of([host("gpu01", GOOD)]))).ok();
    let drift = |changes: &[(usize, &'static str)]| {
        let mut values = GOOD;
        changes.iter().for_each(|&(at, value)| values[at] = value);
        let report =
            diagnose::diagnose(&capture_of([host("gpu09", values)]), &rules, None).unwrap();
        report.findings.iter().find(|it| it.id == "baseline-drift").map(|it| it.severity)
    };
    assert_eq!(drift(&[]), None);
    assert_eq!(drift(&[(0, "28.39.1002")]), Some(Severity::Warning));
    assert_eq!(drift(&[(0, "28.39.1002"), (1, "DEL0000000052")]), None, "another board");
    assert_eq!(drift(&[(2, "23.10-2.1.3")]), Some(Severity::Warning));
    assert_eq!(drift(&[(3, "8")]), Some(Severity::Fault));
    assert_eq!(drift(&[(4, "1500")]), Some(Severity::Fault));
}
