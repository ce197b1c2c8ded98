//! `roce-triage mesh` on all four hosts.

use serde_json::Value;

use crate::driver::{Outcome, run};
use crate::lab::{Lab, SWITCH, eventually};

/// A low rate, so that guests which share a core all reach it. Soft-RoCE has no line rate, and
/// its speed is the machine's, so the marks for speed are off.
const MESH: &str = "mesh lab[1-4] --yes --duration 1s --qps 1 --depth 4 --size 32K \
                    --limit slow_share=0.4 --limit accept_line_rate=0 --limit accept_peers=0 \
                    --limit accept_latency=0 --limit accept_bad_runs=1";

fn mesh(lab: &Lab, rate: &str, more: &str) -> Outcome {
    let outcome = run(lab, &format!("{MESH} --rate {rate}{more}"));
    let look = "cat /proc/[0-9]*/comm 2>/dev/null | grep -E 'roce-incast|ib_write|timeout'; ls ~";
    eventually("every process to end", || (1..=4).all(|host| lab.must(host, look).is_empty()));
    outcome
}

fn faults(outcome: &Outcome) -> Vec<String> {
    let findings = outcome.report["findings"].as_array().unwrap().iter();
    let place = |it: &Value| format!("{} {}", it["id"], it["device"]).replace('"', "");
    findings.filter(|it| it["severity"] == "fault").map(place).collect()
}

fn results(outcome: &Outcome) -> Vec<&str> {
    let hosts = outcome.report["sign_off"]["hosts"].as_array().unwrap();
    hosts.iter().map(|host| host["result"].as_str().unwrap()).collect()
}

#[test]
#[ignore = "needs the lab"]
fn a_sound_mesh_has_no_fault_and_its_uploads_are_removed() {
    let lab = Lab::take();
    let outcome = mesh(&lab, "4M", &format!(" --upload {}", lab.generator().display()));
    assert_eq!(faults(&outcome), [""; 0]);
    assert_eq!(results(&outcome), ["pass"; 4]);
}

#[test]
#[ignore = "needs the lab"]
fn a_port_at_mtu_1500_is_a_mismatch_at_that_host_alone() {
    let lab = Lab::take();
    lab.must(SWITCH, "ip link set swp1 mtu 1500");
    let outcome = mesh(&lab, "4M", "");
    assert_eq!(faults(&outcome), ["mtu-mismatch lab1"]);
    assert_eq!(results(&outcome), ["fail", "pass", "pass", "pass"]);
}

#[test]
#[ignore = "needs the lab"]
fn a_lossy_or_throttled_port_names_that_host_alone() {
    // The lossy runs must hold enough packets for each to lose some.
    for (harm, rate) in [("loss 12%", "8M"), ("rate 600kbit", "4M")] {
        let lab = Lab::take();
        lab.must(SWITCH, &format!("tc qdisc add dev swp1 root netem limit 10000 {harm}"));
        let outcome = mesh(&lab, rate, "");
        assert_eq!(faults(&outcome), ["straggler lab1"], "{harm}");
        assert_eq!(results(&outcome), ["fail", "pass", "pass", "pass"], "{harm}");
    }
}

#[test]
#[ignore = "needs the lab"]
fn perftest_gives_bandwidth_both_ways_and_latency() {
    let outcome =
        run(&Lab::take(), "mesh lab1 lab4 --yes --perftest --duration 4s --qps 1 --depth 4");
    // Read from the capture: the sign-off withholds the rates when one direction happens to be slow.
    let outputs = outcome.outputs();
    for (sender, receiver) in [("lab1", " 192.0.2.4"), ("lab4", " 192.0.2.1")] {
        let is_its_run = |output: &&Value| {
            let command = output["command"].as_str().unwrap_or_default();
            output["device"] == sender
                && command.contains("ib_write_bw")
                && command.contains(receiver)
        };
        let runs: Vec<_> = outputs.iter().filter(is_its_run).collect();
        assert!(runs.iter().any(|run| bandwidth(run) > Some(0.0)), "{sender}: {runs:?}");
    }
    let hosts = &outcome.report["sign_off"]["hosts"];
    assert!(
        [0, 1].iter().all(|&at| hosts[at]["nics"][0]["round_trip"].as_f64() > Some(0.0)),
        "{hosts}"
    );
}

fn bandwidth(output: &Value) -> Option<f64> {
    let entries = output["records"][0]["entries"].as_array()?;
    entries.iter().find(|entry| entry["field"] == "bandwidth")?["value"].as_f64()
}
