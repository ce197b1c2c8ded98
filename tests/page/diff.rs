//! What `diff` will and will not call fixed.

use clap::ValueEnum;
use roce_simulator::{Fault, Log, Net};
use serde_json::Value;

use crate::{run, save, small, suffering};

fn printed(before: &[Log], after: &[Log], flags: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    save(before, &folder.path().join("before"));
    save(after, &folder.path().join("after"));
    run(folder.path(), &[&["diff", "before", "after"], flags].concat())
}

fn compare(before: &[Log], after: &[Log]) -> (i32, Value) {
    let (status, json) = printed(before, after, &["--format", "json"]);
    (status, serde_json::from_str(&json).expect(&json))
}

#[track_caller]
fn assert_outcome(before: &[Log], after: &[Log], outcome: &str, because: &str) -> Value {
    let diff = compare(before, after).1;
    let findings = &diff["findings"];
    assert_eq!(diff["outcome"], outcome, "{findings:#}");
    assert!(diff["summary"].as_str().unwrap().contains(because), "{}", diff["summary"]);
    assert!(outcome.ends_with("fixed") || diff["throughput"]["recovered"].is_null());
    diff
}

fn high_threshold() -> Vec<Log> {
    suffering(Fault::HighThreshold).logs()
}

fn mended() -> Net {
    suffering(Fault::HeldIncast)
}

fn scaled(mut net: Net, factor: f64) -> Vec<Log> {
    for port in &mut net.ports {
        port.moved.sent *= factor;
        port.moved.received *= factor;
    }
    net.logs()
}

fn without(mut logs: Vec<Log>, device: &str, command: &str) -> Vec<Log> {
    for log in logs.iter_mut().filter(|log| log.device.starts_with(device)) {
        log.entries.retain(|entry| !entry.command.contains(command));
    }
    logs.retain(|log| !log.entries.is_empty());
    logs
}

#[test]
fn the_setting_in_force_under_the_same_load_is_a_fix() {
    let (status, diff) = compare(&high_threshold(), &mended().logs());
    assert_eq!((status, &diff["outcome"]), (0, &"fixed".into()), "{:#}", diff["findings"]);
    let changes = diff["settings"].as_array().unwrap().iter();
    let changes: Vec<_> =
        changes.map(|it| format!("{} {} {}", it["places"], it["before"], it["after"])).collect();
    let leaf = r#"[{"device":"leaf02","interface":null}]"#;
    assert_eq!(
        changes,
        [format!(r#"{leaf} "15.3 MB" "1.4 MB""#), format!(r#"{leaf} "11.4 MB" "146 KB""#)]
    );
    assert_eq!(diff["ports"][0]["interface"], "swp3");
}

#[test]
fn the_throughput_recovered_is_what_the_hosts_now_receive_more() {
    let mut net = small().cable();
    let nics = net.nics();
    net.suffer(Fault::HeldIncast, nics[2]);
    net.flow(nics[1], nics[4], 70.0);
    let diff =
        assert_outcome(&high_threshold(), &net.logs(), "fixed", "pause-without-ecn at leaf02 swp3");
    assert_eq!(diff["throughput"]["links"], 6);
    assert_eq!(diff["throughput"]["recovered"].as_f64().unwrap().round(), 70.0);

    let text = printed(&high_threshold(), &net.logs(), &[]).1;
    assert!(text.starts_with("FIXED ") && text.contains("70 Gb/s recovered"), "{text}");
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
}

#[test]
fn an_idle_or_lighter_after_shows_nothing() {
    let idle = small().cable().logs();
    assert_outcome(&high_threshold(), &idle, "not-shown", "is now 146 KB, but AFTER is idle");
    assert_eq!(compare(&high_threshold(), &idle).0, 3);
    assert_outcome(&high_threshold(), &scaled(mended(), 0.7), "not-shown", "lighter");
    assert_outcome(&high_threshold(), &scaled(mended(), 0.9), "fixed", "");
    let lenient = printed(&high_threshold(), &scaled(mended(), 0.7), &["--limit", "like_load=0.6"]);
    assert!(lenient.1.starts_with("FIXED"), "{}", lenient.1);
}

#[test]
fn a_load_on_other_ports_shows_nothing() {
    let mut elsewhere = small().cable();
    elsewhere.suffer(Fault::HeldIncast, elsewhere.nics()[4]);
    assert_outcome(&high_threshold(), &elsewhere.logs(), "not-shown", "lighter");

    // One sender fills the same port, which is no incast.
    let mut alone = small().cable();
    let nics = alone.nics();
    alone.flow(nics[0], nics[2], 199.0);
    assert_outcome(&high_threshold(), &alone.logs(), "not-shown", "");
}

#[test]
fn a_partial_after_shows_nothing() {
    let partial = |device, command, because| {
        assert_outcome(
            &high_threshold(),
            &without(mended().logs(), device, command),
            "not-shown",
            because,
        );
    };
    partial("leaf02", "", "AFTER did not read leaf02");
    partial("leaf02", "counters", "AFTER lacks");
    partial("", "date", "AFTER lacks");
    let counters_only =
        without(without(mended().logs(), "leaf02", "status"), "leaf02", "show qos roce");
    assert_outcome(
        &high_threshold(),
        &counters_only,
        "not-shown",
        "did not read ECN min-threshold",
    );

    let mut one_leaf = mended().logs();
    one_leaf.retain(|log| log.device == "leaf02");
    assert_outcome(&high_threshold(), &one_leaf, "not-shown", "that it harmed");
}

#[test]
fn a_fault_that_went_quiet_with_its_setting_unchanged_is_not_fixed() {
    let everywhere = |mut net: Net| {
        let switches = net.devices.iter_mut().filter_map(|device| device.qos.as_mut());
        switches.for_each(|qos| (qos.ecn_min, qos.ecn_max) = (12_000_000, 16_000_000));
        net.logs()
    };
    let before = everywhere(suffering(Fault::HighThreshold));
    assert_outcome(&before, &everywhere(mended()), "not-shown", "is still 11.");
}

#[test]
fn a_stalled_port_must_move_again() {
    let stuck = suffering(Fault::StuckNic).logs();
    assert_outcome(&stuck, &small().cable().logs(), "not-shown", "idle");
    assert_outcome(&stuck, &mended().logs(), "fixed", "pause-storm");
}

#[test]
fn a_fault_may_remain_move_or_be_new() {
    assert_outcome(&high_threshold(), &high_threshold(), "not-fixed", "remains");
    assert_eq!(compare(&high_threshold(), &high_threshold()).0, 1);

    let mut elsewhere = small().cable();
    elsewhere.suffer(Fault::HighThreshold, elsewhere.nics()[4]);
    let diff = assert_outcome(&high_threshold(), &elsewhere.logs(), "moved", "leaf03 swp3");
    assert_eq!(diff["findings"][0]["moved_to"]["device"], "leaf03");
    assert_outcome(
        &high_threshold(),
        &suffering(Fault::SlowNic).logs(),
        "moved",
        "slow-receiver at gpu03",
    );

    assert_outcome(&mended().logs(), &high_threshold(), "new-fault", "leaf02 swp3");
    assert_outcome(&mended().logs(), &mended().logs(), "nothing-to-fix", "");
}

#[test]
fn no_fault_is_fixed_by_an_idle_fabric_and_those_of_an_incast_are_by_a_sound_one() {
    use Fault::*;
    let (idle, sound) = (small().cable().logs(), mended().logs());
    // The sound fabric has neither the load of the first two nor the setting that the third needs.
    let unmatched = [OneHotUplink, Spraying, LongCable];
    let mut wrong = Vec::new();
    for fault in Fault::value_variants().iter().filter(|fault| ![None, HeldIncast].contains(fault))
    {
        let before = suffering(*fault).logs();
        let against_sound = if unmatched.contains(fault) { &[][..] } else { &[(&sound, "fixed")] };
        for (after, outcome) in [(&idle, "not-shown")].iter().chain(against_sound) {
            let diff = compare(&before, after).1;
            if diff["outcome"] != *outcome {
                wrong.push(format!("{fault:?} should be {outcome}: {}", diff["summary"]));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_side_that_cannot_be_read_is_named() {
    let folder = tempfile::tempdir().unwrap();
    save(&high_threshold(), &folder.path().join("before"));
    std::fs::write(folder.path().join("mail.txt"), "It is still slow.\n").unwrap();
    let (status, complaint) = run(folder.path(), &["diff", "before", "mail.txt"]);
    assert!(status == 2 && complaint.contains("AFTER: mail.txt:1"), "{complaint}");
}

#[test]
fn a_paste_on_either_side_can_be_given_its_device() {
    let folder = tempfile::tempdir().unwrap();
    let leaf = high_threshold().into_iter().find(|log| log.device == "leaf02").unwrap();
    for file in ["monday.txt", "tuesday.txt"] {
        std::fs::write(folder.path().join(file), &leaf.entries[0].output).unwrap();
    }
    let with = |other| {
        let names = ["--device", "monday.txt=leaf02", "--device", other];
        run(folder.path(), &[&["diff", "monday.txt", "tuesday.txt"], &names[..]].concat())
    };
    let (status, text) = with("tuesday.txt=leaf02");
    assert!(status != 2 && !text.contains("Read only in"), "{text}");
    let (status, complaint) = with("friday.txt=leaf02");
    assert!(status == 2 && complaint.contains("friday.txt"), "{complaint}");
}
