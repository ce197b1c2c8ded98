//! `mesh` over real SSH.

use std::path::Path;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::lab::{BINARY, Device, Lab, Port, eventually, everything, within};
use crate::stand_ins::{host, mesh};

const QUICK: &str = "--yes --duration 1s --format json";

fn report(command: &mut Command) -> Value {
    let output = command.output().unwrap();
    println!("{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn each<'v>(list: &'v Value, key: &str) -> Vec<&'v str> {
    list.as_array().unwrap().iter().map(|it| it[key].as_str().unwrap_or("-")).collect()
}

fn faults(report: &Value) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap().iter();
    let place =
        |it: &Value| format!("{} {} {}", it["id"], it["device"], it["interface"]).replace('"', "");
    findings.filter(|it| it["severity"] == "fault").map(place).collect()
}

fn is_running(lab: &Lab, host: &str) -> bool {
    let pids = lab.read(&format!("{host}/generator"));
    pids.lines().any(|pid| Path::new(&format!("/proc/{pid}/exe")).exists())
}

#[test]
fn a_slow_nic_is_retested_and_named_and_the_capture_replays_bundles_and_diffs() {
    let Some(lab) = Lab::with((1..=4).map(|number| host(number, 2))) else { return };
    lab.write("slow", "gpu3 mlx5_1\n");
    let live = report(&mut mesh(&lab, &format!("gpu[1-4] {QUICK}")));
    assert_eq!(faults(&live), ["straggler gpu3 eth1"]);
    assert_eq!(each(&live["sign_off"]["hosts"], "result"), ["pass", "pass", "fail", "pass"]);
    assert_eq!(each(&live["sign_off"]["rails"], "result"), ["pass", "fail"]);
    let sent = |device: &str| {
        lab.commands("gpu3")
            .iter()
            .filter(|it| it.contains(" send ") && it.contains(device))
            .count()
    };
    assert_eq!([sent("mlx5_0"), sent("mlx5_1")], [3, 4]);
    assert_eq!(lab.commands("gpu1").iter().filter(|it| *it == "ethtool -S eth1").count(), 5);

    let tool =
        |words: &str| report(lab.command(BINARY).args(words.split(' ')).args(["--format", "json"]));
    assert_eq!(tool("replay out"), live);
    let bundling = lab
        .command(BINARY)
        .args(["bundle", "out", "--redact", "-o", "case.tar.gz"])
        .output()
        .unwrap();
    assert!(lab.path("case.tar.gz").exists(), "{}", everything(&bundling));
    let bundled = tool("replay case.tar.gz");
    assert_eq!(bundled["sign_off"]["summary"], live["sign_off"]["summary"]);
    assert_eq!(each(&bundled["findings"], "id"), each(&live["findings"], "id"));

    std::fs::rename(lab.path("out"), lab.path("before")).unwrap();
    lab.write("slow", "");
    let after = report(&mut mesh(&lab, &format!("gpu[1-4] {QUICK} --rails mlx5_1")));
    assert_eq!(after["sign_off"]["result"], "pass");
    assert_eq!(each(&tool("diff before out")["findings"], "status"), ["fixed"]);
}

#[test]
fn hosts_that_hang_lack_the_program_or_are_not_reached_cost_only_their_own_results() {
    let without_generator = Device::host("gpu6").on("*ib_write*", "exit 1");
    let Some(lab) = Lab::with((1..=5).map(|number| host(number, 1)).chain([without_generator]))
    else {
        return;
    };
    // A listener that accepts nobody, so that the port is ours and the login fails.
    let deaf = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = deaf.local_addr().unwrap().port();
    std::thread::spawn(move || deaf.incoming().for_each(drop));
    lab.append("hosts", &format!("Host gpu7\n  Port {port}\n"));
    lab.write("hung", "gpu2 receive\n");
    let live = report(&mut mesh(&lab, &format!("gpu[1-7] {QUICK} --patience 8s")));
    let hosts = &live["sign_off"]["hosts"];
    assert_eq!(
        each(hosts, "result"),
        ["pass", "untested", "pass", "pass", "pass", "untested", "untested"]
    );
    for (host, why) in [(1, "its receiver hung"), (5, "not on its PATH"), (6, "not reached")] {
        assert!(hosts[host]["reasons"].to_string().contains(why), "{}", hosts[host]);
    }
    assert_eq!((faults(&live), &live["verdict"]), (vec![], &"inconclusive".into()));
    within(30, "the hung receiver to end", || !is_running(&lab, "gpu2"));
}

#[test]
fn a_sender_that_hangs_is_told_from_its_partners() {
    let Some(lab) = Lab::with((1..=4).map(|number| host(number, 1))) else { return };
    lab.write("hung", "gpu1 send\n");
    let live = report(&mut mesh(&lab, &format!("gpu[1-4] {QUICK} --patience 8s")));
    assert_eq!(each(&live["sign_off"]["hosts"], "result"), ["fail", "pass", "pass", "pass"]);
    assert_eq!(faults(&live), ["straggler gpu1 eth0"]);
}

#[test]
fn an_interrupted_mesh_passes_nobody_and_leaves_nothing_running() {
    let Some(lab) = Lab::with((1..=4).map(|number| host(number, 1))) else { return };
    lab.write("hung", "gpu1 send\n");
    let mut run = mesh(&lab, &format!("gpu[1-4] {QUICK}"));
    let run = run.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    eventually("a sender to hang", || is_running(&lab, "gpu1"));
    kill_process(Pid::from_child(&run), Signal::INT).unwrap();
    let live: Value = serde_json::from_slice(&run.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(each(&live["sign_off"]["hosts"], "result"), ["untested"; 4]);
    within(30, "the sender to end", || !is_running(&lab, "gpu1"));
}

#[test]
fn nothing_is_sent_without_consent_or_on_bad_input() {
    let Some(lab) = Lab::with((1..=2).map(|number| host(number, 1))) else { return };
    for (arguments, why) in [
        ("gpu1 gpu2", "add --yes"),
        ("gpu1 --yes", "two hosts or more"),
        ("gpu1 gpu2 gpu1 --yes", "named twice"),
        ("gpu1 gpu2 --yes --rails mlx5_0,mlx5_9", "no host has a usable device `mlx5_9`"),
        ("gpu1 gpu2:mlx5_9 --yes", "gpu2 has no RDMA device `mlx5_9`"),
    ] {
        let output = mesh(&lab, arguments).output().unwrap();
        assert!(everything(&output).contains(why), "{}", everything(&output));
        assert_eq!((output.status.code(), lab.path("out").exists()), (Some(2), false));
    }
    assert!(!lab.commands("gpu1").concat().contains("--token"));
}

#[test]
fn switches_give_the_cabling_and_are_read_around_each_round() {
    let leaf = |number: usize| {
        let port = |at: usize| {
            Port::new(&format!("swp{at}"), 10, 10).to(&format!("gpu{}", 2 * number + at), "eth0")
        };
        Device { ports: vec![port(1), port(2)], ..Device::switch(&format!("leaf{number}"), 0) }
    };
    let Some(lab) = Lab::with((1..=4).map(|number| host(number, 1)).chain([0, 1].map(leaf))) else {
        return;
    };
    let output = mesh(&lab, "gpu[1-4] --yes --duration 1s --switch leaf0,leaf1").output().unwrap();
    let said = everything(&output);
    assert!(said.contains("4 NICs, on 2 leaves") && said.contains("4 of 4 hosts passed"), "{said}");
    let readings = lab.commands("leaf1").into_iter().filter(|it| it.contains("qos-roce-counters"));
    assert!(readings.count() >= 4);
    assert_eq!(output.status.code(), Some(0), "{said}");
}
