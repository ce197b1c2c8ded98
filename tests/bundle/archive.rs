use serde_json::Value;

use crate::{Desk, findings, frozen};

#[test]
fn a_bundle_holds_the_ticket_the_reports_and_the_lines_that_they_cite() {
    let desk = Desk::new();
    desk.write("support.txz", "opaque");
    let ticket = ["--ticket", "<b>4711", "--notes", "```\n# swapped\npassword: hunter2"];
    let capture = frozen("capture");
    desk.bundle(&[&[&*capture, "-o", "b.tgz", "--attach", "support.txz"], &ticket[..]].concat());
    let members = desk.members("b.tgz");
    let summary = &members["SUMMARY.md"];
    assert!(summary.starts_with("# RoCE escalation: ticket \\<b\\>4711\n"), "{summary}");
    assert!(summary.contains("````text\n```\n# swapped\npassword: <removed>\n````"), "{summary}");
    assert!(members["report.html"].contains("</html>"));
    assert_eq!(members["attachments/support.txz"], "opaque");

    let report: Value = serde_json::from_str(&members["report.json"]).unwrap();
    assert_eq!(findings(&report), findings(&desk.replay(&capture)));
    let cited = &report["findings"][0]["evidence"][0];
    let mut lines = members[cited["source"].as_str().unwrap()].lines();
    let line = lines.nth(cited["line"].as_u64().unwrap() as usize - 1).unwrap();
    assert_eq!(line.trim(), cited["text"].as_str().unwrap().trim());

    let manifest: Value = serde_json::from_str(&members["manifest.json"]).unwrap();
    assert_eq!(manifest["members"].as_array().unwrap().len(), members.len() - 1);
    assert_eq!(manifest["commands"][0]["exit"], 0);
    assert!(manifest["commands"][0]["time"].is_string());
    assert!(manifest["rules"].to_string().contains("playbooks/roce-slow.yaml"));
}

#[test]
fn the_same_input_gives_the_same_bytes_and_nothing_is_overwritten_unasked() {
    let (desk, capture) = (Desk::new(), frozen("capture"));
    desk.write("a.tgz", "precious");
    assert!(desk.refusal(&[&capture, "-o", "a.tgz"]).contains("--force"));
    assert!(desk.refusal(&[".", "-o", "a.tgz", "--force"]).contains("among the inputs"));
    assert_eq!(desk.read("a.tgz"), b"precious");
    for redact in [&[][..], &["--redact", "--map", "m.json"]] {
        for name in ["a.tgz", "b.tgz"] {
            desk.bundle(&[&[&*capture, "-o", name, "--force"], redact].concat());
        }
        assert!(desk.read("a.tgz") == desk.read("b.tgz"));
    }
}

#[test]
fn a_refusal_leaves_nothing_behind() {
    let desk = Desk::new();
    desk.write("in/empty.log", "");
    assert!(desk.refusal(&["in", "-o", "b.tgz"]).contains("in/empty.log:1: the file is empty"));
    let mistyped = [&*frozen("capture"), "-o", "b.tgz", "--phase", "absent=control"];
    assert!(desk.refusal(&mistyped).contains("no input has that name"));
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 1);
}

fn complaints(report: &Value) -> Vec<String> {
    let inputs = report["inputs"].as_array().unwrap().iter();
    let unusable = inputs.filter(|input| input["status"] == "unrecognised");
    unusable
        .filter_map(|i| Some(format!("{}: {}", i["source"].as_str()?, i["message"].as_str()?)))
        .collect()
}

#[test]
fn replay_names_each_damaged_member_and_uses_the_rest() {
    let desk = Desk::new();
    let members = desk.members(&frozen("bundle.tar.gz"));
    let raw: Vec<_> = members.keys().filter(|path| path.starts_with("raw/")).collect();
    members.iter().for_each(|(path, text)| desk.write(&format!("b/{path}"), text));
    assert_eq!(complaints(&desk.replay("b")), [""; 0]);

    desk.write(&format!("b/{}", raw[0]), members[raw[0]].replace('3', "4"));
    desk.write("b/raw/extra.log", "x");
    std::fs::remove_file(desk.path("b/report.json")).unwrap();
    let report = desk.replay("b");
    let expected = [
        format!("b/{}: this member is damaged: its checksum is wrong", raw[0]),
        "b/report.json: this member of the bundle is missing".to_owned(),
        "b/raw/extra.log: the bundle's manifest does not list it".to_owned(),
    ];
    assert_eq!(complaints(&report), expected);
    let inputs = report["inputs"].as_array().unwrap();
    let was_read = |path: &str| {
        inputs.iter().any(|i| i["source"] == format!("b/{path}") && i["status"] == "read")
    };
    assert!(!was_read(raw[0]) && was_read(raw[1]));

    desk.write("b/manifest.json", "{");
    assert!(complaints(&desk.replay("b")).iter().any(|text| text.contains("nothing is verified")));
    desk.write("b/manifest.json", r#"{"format": 2}"#);
    let newer = desk.run(&["replay", "b"]);
    assert!(String::from_utf8_lossy(&newer.stderr).contains("bundle format 2 needs a newer"));
}

#[test]
fn an_upload_that_was_cut_short_still_gives_its_evidence() {
    let desk = Desk::new();
    let whole = std::fs::read(frozen("bundle.tar.gz")).unwrap();
    desk.write("cut.tgz", &whole[..whole.len() - 300]);
    let report = desk.replay("cut.tgz");
    assert_eq!(findings(&report), findings(&desk.replay(&frozen("bundle.tar.gz"))));
    assert!(complaints(&report).iter().any(|text| text.ends_with("is missing")));
}
