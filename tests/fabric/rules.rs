//! Rules that users wrote.

use std::path::PathBuf;

use roce_simulator::{Fault, Shape};
use roce_triage::app::diagnose::diagnose;
use roce_triage::engine::run_cases;
use roce_triage::report::StepStatus;
use roce_triage::rules::Rules;

use crate::{brief, capture_of, files, suffering};

fn load(conditions: &str, cases: &str) -> Result<Rules, String> {
    let folder = tempfile::tempdir().unwrap();
    let signature = format!(
        "format: 1\nid: mine\ntitle: mine\npatterns:\n  - each: port\n    severity: info\n    confidence: likely\n    \
         summary: mine\n    when:\n      - {conditions}\ncases: [{cases}]\n"
    );
    std::fs::write(folder.path().join("mine.yaml"), signature).unwrap();
    Rules::load(&[folder.path().to_owned()], &[]).map_err(|error| error.to_string())
}

#[test]
fn rules_of_format_1_keep_working() {
    let frozen = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1/rules");
    let rules = Rules::load(&[frozen], &[]).unwrap();
    assert!(
        run_cases(&rules, rules.signature("deep-queue").unwrap())
            .all(|result| result.failure.is_none())
    );

    let capture = capture_of(files(&suffering(Shape::default(), Fault::HighThreshold, 4).0.logs()));
    let report = diagnose(&capture, &rules, None).unwrap();
    assert_eq!(brief(&report)[0], "deep-queue leaf02 swp4 fault likely");
    let finding = &report.findings[0];
    assert_eq!(finding.summary, "swp4 queued 7.8 MB at 98% load. It marked 0 packets.");
    assert_eq!(finding.confirm, "nv show interface swp4 qos roce counters");
    assert_eq!(
        finding.fix.as_ref().unwrap().commands[0],
        "nv set interface swp4 description leaf02-deep"
    );
    assert!(finding.effects.iter().any(|effect| effect.symptom == "site-pause"));
    let step = report.steps.iter().find(|step| step.playbook == "site").unwrap();
    assert_eq!(step.status, StepStatus::Fail);
}

#[test]
fn a_playbook_that_replaces_the_built_in_one_inherits_what_it_omits() {
    let folder = tempfile::tempdir().unwrap();
    let playbook = "format: 1\nid: roce-slow\ntitle: ours\nsteps: []\n";
    std::fs::write(folder.path().join("ours.yaml"), playbook).unwrap();
    let rules = Rules::load(&[folder.path().to_owned()], &[]).unwrap();
    let [ours, built_in] = [&rules, &*crate::RULES].map(|it| it.playbook("roce-slow").unwrap());
    assert_eq!((&*ours.title, &ours.ask.hosts), ("ours", &built_in.ask.hosts));
    assert!(ours.messages.keys().eq(built_in.messages.keys()));
    assert!(ours.symptoms.keys().eq(built_in.symptoms.keys()));
    assert!(rules.limits.keys().eq(crate::RULES.limits.keys()));
}

#[test]
fn an_absent_fact_is_never_a_small_one() {
    let cases = "{name: low, facts: {port.marks: 1}, expect: fires}, \
                 {name: high, facts: {port.marks: 9}, expect: silent}, \
                 {name: absent, facts: {}, expect: unknown}";
    // The first is compared directly, and the others by minijinja.
    for condition in ["port.marks < 5", "(port.marks < 5)", "not port.marks + 1 > 5"] {
        let rules = load(condition, cases).unwrap();
        let failures: Vec<_> =
            run_cases(&rules, rules.signature("mine").unwrap()).filter_map(|r| r.failure).collect();
        assert!(failures.is_empty(), "{condition}: {failures:?}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (condition, cause) in [
        ("port.pausd > 0", "did you mean `paused`?"),
        ("port.marks", "not true or false"),
        ("port.marks + 1", "not true or false"),
        ("port.trust > 5", "unlike types"),
        ("port.marks > limit.nosuch", "no limit is named"),
        ("device.mode == 'lossy'", "`device` is not known here"),
        ("port.victims.paused > 0", "several subjects"),
        ("port['ecn-marked'] > 0", "subscript"),
        ("port.marks is lt(5)", "fails"),
    ] {
        let error = load(condition, "").err().unwrap_or_else(|| panic!("{condition} loads"));
        assert!(error.contains("mine.yaml:10: ") && error.contains(cause), "{condition}: {error}");
    }
}

#[test]
fn a_name_from_a_device_never_becomes_part_of_a_command() {
    let (mut net, truth) = suffering(Shape::default(), Fault::SmallUplinkMtu, 4);
    net.ports[truth.port.unwrap()].name = "swp2$(reboot)".into();
    let report = crate::report_on(&net.logs());
    let fix = report.findings[0].fix.as_ref().unwrap();
    assert_eq!(fix.commands[0], "nv set interface <port> link mtu 9216");
}
