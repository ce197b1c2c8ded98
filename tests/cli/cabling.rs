//! `--cabling` and `--baseline`: files as people save them, and files that are wrong.

use crate::Desk;

const REPLAY: &str = "replay samples/healthy --format json";

fn desk(plan: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::with_samples();
    desk.write("plan", plan);
    desk
}

#[test]
fn every_form_of_one_plan_gives_the_same_finding() {
    let sheet = "Device,Port,Peer device,Peer port\nleaf01,swp1,spine02,swp9\n";
    let utf16: Vec<u8> = format!("\u{feff}{}", sheet.replace(',', "\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        sheet,
        "leaf01,swp1,spine02,swp9",
        "\u{feff}Pod A;;;;;\r\n\r\nSwitch rack;Switch;Switch port;Port type;Remote host;Remote port\r\n7;LEAF01.dc.example;swp1;QSFP;\"spine02\";swp9\r\n7;leaf01;swp60;;;\r\n",
        "Side A Port,Side A Device,Side B Port,Side B Device\nswp1, leaf01, swp9, spine02\nswp9,spine02,swp1,leaf01\n",
        "# pod A\ngraph G {\n hostnametype=\"hostname\"\n \"leaf01\" [function=\"leaf\"]\n /* uplinks */ \"leaf01\":\"swp1\" -- \"spine02\":\"swp9\" [LLDP=\"match_type=ifname\"];\n}\n",
        "strict graph{leaf01:swp1--spine02:swp9}",
    ];
    for plan in texts.map(Vec::from).into_iter().chain([utf16]) {
        let report = desk(&plan).triage(&format!("{REPLAY} --cabling plan")).exits(1).json();
        let summary = report["summary"].as_str().unwrap();
        assert_eq!(
            summary,
            "leaf01 swp1: this cable is not as planned",
            "{}",
            String::from_utf8_lossy(&plan)
        );
    }
}

#[test]
fn a_bad_plan_gets_the_line_and_the_cause() {
    const HEAD: &str = "device,port,peer,peer port,speed\n";
    let rows = [
        ("a,swp1,b,swp1\n\na,swp1,c,swp2\n", "plan:4: a:swp1 already has another cable, on line 2"),
        ("a,swp1,b,swp1,fast\n", "plan:2: `fast` is not a speed"),
        (
            "a,swp1,b,swp1,100G\nb,swp1,a,swp1,400000\n",
            "plan:3: line 2 gives this cable another speed",
        ),
        ("a,swp1,b,swp1\n,swp2,b,swp2\n", "plan:3: port swp2 has no device"),
        ("a,swp1,b,\n", "plan:2: b has no port"),
        ("a,swp1,b,sw\tp1\n", "plan:2: \"b:sw\\tp1\" holds a control character"),
        ("a,swp1\n", "plan:2: this row has only 2 cells"),
        ("a,swp1,a,swp1\n", "plan:2: a:swp1 is cabled to itself"),
        ("a,swp1,b,\"swp1\nc,swp1,d,swp1\n", "plan:2: a name runs over several lines"),
        ("", "plan:1: the plan lists no cable"),
    ];
    let others = [
        ("rack,colour\n1,blue\n", "plan:1: no device and port columns"),
        ("graph G {\n\"a\":\"swp1\" -- \"b\"\n}", "plan:2: a cable is written"),
        ("graph G {\n\n\"a\" -- \"b\"\n}", "plan:3: a cable is written"),
        (
            "graph G {\na:swp1 -- b:swp1 [x=1\na:swp2 -- b:swp2 [x=1]\n}",
            "plan:2: this `[` is not closed",
        ),
        ("graph G {\na:swp1 -- b:swp1\n", "plan:2: the file ends before"),
    ];
    let sheets = rows.map(|(rows, error)| (format!("{HEAD}{rows}"), error));
    for (plan, error) in sheets.into_iter().chain(others.map(|(plan, error)| (plan.into(), error)))
    {
        desk(plan).triage(&format!("{REPLAY} --cabling plan")).refuses(&[error]);
    }
}

#[test]
fn a_plan_of_another_fabric_is_no_pass() {
    let report = desk("tor1,swp1,agg1,swp1\n").triage(&format!("{REPLAY} --cabling plan")).json();
    assert_eq!(report["verdict"], "inconclusive");
    assert!(report["summary"].as_str().unwrap().contains("plan was not used"), "{report:#}");
}

#[test]
fn a_baseline_is_any_evidence_that_shows_a_setting() {
    let desk = desk("nothing of use\n");
    desk.triage(&format!("{REPLAY} --baseline samples/healthy")).exits(0);
    desk.triage(&format!("{REPLAY} --baseline typo")).refuses(&["typo:1: no such file"]);
    desk.triage(&format!("{REPLAY} --baseline plan")).refuses(&["--baseline: plan shows no QoS"]);
    let report = desk
        .triage("replay samples/high-threshold --format json --baseline samples/healthy")
        .json();
    assert!(report["findings"].to_string().contains("baseline-drift"), "{report:#}");
}
