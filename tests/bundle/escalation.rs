use serde_json::Value;

use crate::Desk;

const PAUSE: &str = "cumulus@leaf1:mgmt:~$ nv show interface swp1 counters qos pfc-stats
switch-priority  rx-pause-frames  rx-pause-duration  tx-pause-frames  tx-pause-duration
---------------  ---------------  -----------------  ---------------  -----------------
3                0                0                  0                0
";

/// The titles of the complete items, and what `bundle` printed.
fn complete(desk: &Desk, args: &[&str]) -> (Vec<String>, String) {
    let printed = desk.bundle(&[args, &["-o", "b.tgz", "--force"]].concat());
    let manifest: Value = serde_json::from_str(&desk.members("b.tgz")["manifest.json"]).unwrap();
    let items = manifest["escalation_set"]["items"].as_array().unwrap().iter();
    let whole = items.filter(|item| item["present"] == item["wanted"]);
    (whole.map(|item| item["title"].as_str().unwrap().to_owned()).collect(), printed)
}

#[test]
fn what_is_absent_is_asked_for() {
    let desk = Desk::new();
    desk.write("event.log", PAUSE);
    let (titles, printed) = complete(&desk, &["event.log"]);
    assert_eq!(titles, ["Pause counters"]);
    let (during, after) = printed.split_once("nv action clear").unwrap();
    for wanted in
        ["# On leaf1\nnv show qos roce\n", "ethtool -S <netdev>", "udp port 4791", "--impact"]
    {
        assert!(during.contains(wanted), "{wanted} in {printed}");
    }
    assert!(!during.contains("pfc-stats") && after.contains("pfc-stats"), "{printed}");
}

#[test]
fn a_label_or_the_command_itself_shows_that_counters_were_cleared() {
    let desk = Desk::new();
    desk.write("one.log", PAUSE);
    desk.write("two.log", PAUSE);
    let both = ["Pause counters", "Pause counters, after clearing counters"];
    let phases = ["--phase", "two.log=after-clearing", "--phase", "during-event"];
    assert_eq!(complete(&desk, &[&["one.log", "two.log"], &phases[..]].concat()).0, both);
    let raw: Vec<_> = desk.members("b.tgz").into_keys().filter(|p| p.starts_with("raw/")).collect();
    assert_eq!(
        raw,
        ["raw/leaf1/leaf1_01_during-event.log", "raw/leaf1/leaf1_02_after-clearing.log"]
    );

    let clear = "cumulus@leaf1:mgmt:~$ nv action clear interface swp1 counters\nAction succeeded\n";
    desk.write("all.log", [PAUSE, clear, PAUSE].concat());
    assert_eq!(complete(&desk, &["all.log"]).0, both);
}
