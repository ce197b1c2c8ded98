//! `roce-triage` against the guests. Hosts 2 and 3 send to host 1.

use std::process::Command;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use crate::lab::{Finished, Lab, SWITCH, Started, eventually};
use crate::stand_ins;

const TWO_TO_ONE: &str = "incast --receiver lab1 --senders lab2,lab3:rxe0";
const ONE_TO_ONE: &str = "incast --receiver lab1:eth1 --senders lab2";

fn tool() -> Command {
    Command::new(env!("CARGO_BIN_EXE_roce-triage"))
}

fn start(lab: &Lab, words: &str) -> (Started, TempDir) {
    let capture = tempfile::tempdir().unwrap();
    let mut tool = tool();
    tool.args(words.split(' ')).args(["--format", "json", "--connect-timeout", "60s", "-F"]);
    tool.arg(lab.folder.join("ssh_config")).arg("--out").arg(capture.path());
    (Started::new(&mut tool), capture)
}

pub struct Outcome {
    ran: Finished,
    pub report: Value,
    capture: TempDir,
}

pub fn run(lab: &Lab, words: &str) -> Outcome {
    let (started, capture) = start(lab, words);
    let ran = started.finish();
    Outcome { report: serde_json::from_str(&ran.stdout).unwrap_or_default(), ran, capture }
}

impl Outcome {
    fn log(&self, host: &str) -> String {
        std::fs::read_to_string(self.capture.path().join(format!("{host}.log"))).unwrap()
    }

    /// The outputs of the capture, as `parse` reads them.
    pub fn outputs(&self) -> Vec<Value> {
        let parsed = Started::new(tool().arg("parse").arg(self.capture.path())).finish();
        serde_json::from_str::<Value>(&parsed.stdout).unwrap()["outputs"]
            .as_array()
            .unwrap()
            .clone()
    }

    fn faults(&self) -> Vec<&str> {
        let findings = self.report["findings"].as_array().unwrap().iter();
        findings
            .filter(|it| it["severity"] == "fault")
            .map(|it| it["id"].as_str().unwrap())
            .collect()
    }

    fn results(&self) -> &Value {
        &self.report["sections"][0]
    }

    fn column(&self, name: &str) -> Vec<&str> {
        let at =
            self.results()["columns"].as_array().unwrap().iter().position(|it| it == name).unwrap();
        self.results()["rows"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row[at].as_str().unwrap())
            .collect()
    }

    #[track_caller]
    fn assert_note(&self, words: &str) {
        assert!(self.results()["notes"].to_string().contains(words), "no note says {words}");
    }
}

/// The processes and uploaded files of a run, on all hosts.
fn leftovers(lab: &Lab) -> String {
    let look = "cat /proc/[0-9]*/comm 2>/dev/null | grep -E 'roce-incast|ib_write_bw|tcpdump|timeout'; ls ~";
    lab.on_every_host(look).concat()
}

/// Waits out the control run.
fn await_incast(capture: &TempDir) {
    eventually("the incast", || {
        let log = std::fs::read_to_string(capture.path().join("lab2.log"));
        log.is_ok_and(|log| log.matches("phase: incast").count() > 3)
    });
}

#[test]
#[ignore = "needs the lab"]
fn an_uploaded_generator_gives_shares_and_the_class_on_the_wire_and_is_removed() {
    let lab = Lab::take();
    let upload = lab.generator().display().to_string();
    let outcome = run(&lab, &format!("{TWO_TO_ONE} --yes --duration 8s --upload {upload}"));
    assert_eq!(lab.on_every_host("ls ~").concat(), "");
    // The guests' shell has its own `timeout`, whose watcher outlives the command by a second.
    std::thread::sleep(Duration::from_secs(5));
    assert_eq!(leftovers(&lab), "");

    assert_eq!(outcome.column("Sender"), ["lab2 rxe0", "lab3 rxe0"]);
    assert_eq!(outcome.column("Bytes"), ["verified"; 2]);
    let percent = |cell: &&str| cell.trim_end_matches('%').parse::<i32>().unwrap();
    assert!((99..=101).contains(&outcome.column("Share").iter().map(percent).sum::<i32>()));
    assert!(!outcome.column("Loss").contains(&"-") && !outcome.column("Closing").contains(&"-"));
    for words in ["Fairness", "lab2, lab3: tcpdump saw tos 0x6a leave", "GPU memory was not tested"]
    {
        outcome.assert_note(words);
    }
    assert!(outcome.log("lab2").contains("IP (tos 0x6a,ECT(0)"));
    assert!(outcome.log("lab1").matches("command: ethtool -S eth1").count() >= 7);
    assert!(
        !outcome.faults().contains(&"mtu-mismatch")
            && !outcome.faults().contains(&"transfer-failed")
    );

    let replayed =
        Started::new(tool().args(["replay", "--format", "json"]).arg(outcome.capture.path()))
            .finish();
    assert_eq!((replayed.status, replayed.stdout), (outcome.ran.status, outcome.ran.stdout));
}

#[test]
#[ignore = "needs the lab"]
fn a_switch_port_at_mtu_1500_is_found_with_either_program() {
    let lab = Lab::take();
    lab.must(SWITCH, "ip link set swp1 mtu 1500");
    for program in ["", " --perftest"] {
        let outcome = run(&lab, &format!("{ONE_TO_ONE} --yes --duration 4s{program}"));
        assert_eq!((outcome.ran.status, outcome.faults()[0]), (Some(1), "mtu-mismatch"));
        assert!(
            outcome.report["summary"].as_str().unwrap().starts_with("lab2 eth1: a hop on the way")
        );
        assert_eq!(outcome.column("Bytes"), ["failed"]);
    }
}

#[test]
#[ignore = "needs the lab"]
fn injected_loss_is_seen_as_retransmissions() {
    let lab = Lab::take();
    lab.must(SWITCH, "tc qdisc add dev swp1 root netem limit 10000 loss 3%");
    let outcome = run(&lab, &format!("{ONE_TO_ONE} --yes --duration 4s --depth 64"));
    assert_eq!((outcome.ran.status, outcome.faults()[0]), (Some(1), "retransmissions"));
    assert!(outcome.report["sections"][1]["rows"].to_string().contains("out_of_seq_request"));
}

#[test]
#[ignore = "needs the lab"]
fn the_job_s_class_is_used_and_a_departure_from_the_job_is_flagged() {
    let lab = Lab::take();
    let job = "NCCL_IB_TC=162 NCCL_IB_GID_INDEX=0 sleep 600 >/dev/null 2>&1 & echo $!";
    let pid = lab.must(2, job).trim().to_owned();
    let flags =
        format!("--yes --duration 8s --perftest --job-pid lab2={pid} --gid-index 1 --each-rail");
    let outcome = run(&lab, &format!("incast --receiver lab1 --senders lab2,lab3 {flags}"));
    lab.must(2, &format!("kill {pid}"));
    outcome.assert_note("lab2, lab3: sent ToS 162 (DSCP 40), as the job does");
    outcome.assert_note("tcpdump saw tos 0xa2 leave");
    outcome.assert_note("lab2: DIFFERS from the job: used GID index 1, not 0");
    assert_eq!(outcome.column("Bytes"), ["not checked"; 2]);
    assert!(!outcome.column("Share").contains(&"-"));
}

#[test]
#[ignore = "needs the lab"]
fn killing_the_driver_leaves_nothing_behind() {
    let lab = Lab::take();
    for program in [format!("--upload {}", lab.generator().display()), "--perftest".into()] {
        let idle = lab.counters("rcvd_pkts")[0];
        let (driver, capture) = start(&lab, &format!("{ONE_TO_ONE} --yes --duration 1h {program}"));
        await_incast(&capture);
        assert!(lab.counters("rcvd_pkts")[0] > idle);
        assert_ne!(leftovers(&lab), "");
        drop(driver);
        eventually("every process to end", || leftovers(&lab).is_empty());
    }
}

#[test]
#[ignore = "needs the lab"]
fn a_switch_is_read_twice_under_the_load() {
    let lab = Lab::take();
    let switch = stand_ins::Device::switch("leaf1", 4);
    let Some(switches) = stand_ins::Lab::with([switch]) else { return };
    switches.configure(&format!("Include {}\nMatch all", lab.folder.join("ssh_config").display()));
    let mut tool = switches.command(stand_ins::BINARY);
    tool.args(ONE_TO_ONE.split(' ')).args(["--yes", "--duration", "15s", "--switch", "leaf1"]);
    let ran = Started::new(tool.args(["-F", "ssh_config", "--out", "out"])).finish();
    assert!(ran.stdout.contains("1 of 1 switches") && ran.stdout.contains("verified"));
    let log = switches.read("out/leaf1.log");
    let readings = log.split("command: ").filter(|entry| {
        entry.starts_with("nv show interface qos-roce-counters\n")
            && entry.contains("phase: incast")
    });
    assert!(readings.count() >= 2);
}

#[test]
#[ignore = "needs the lab"]
fn ctrl_c_ends_the_load_and_reports_what_there_is() {
    let lab = Lab::take();
    let (driver, capture) = start(&lab, &format!("{ONE_TO_ONE} --yes --duration 1h"));
    await_incast(&capture);
    driver.interrupt();
    assert!(driver.finish().stdout.contains("The load was interrupted."));
    eventually("every process to end", || leftovers(&lab).is_empty());
}

#[test]
#[ignore = "needs the lab"]
fn nothing_is_sent_without_consent_or_on_bad_input() {
    let lab = Lab::take();
    let idle = lab.counters("sent_pkts");
    for (words, reason) in [
        (TWO_TO_ONE, "add --yes"),
        ("incast --yes --receiver lab1 --senders lab2:mlx5_0", "lab2 has no RDMA device `mlx5_0`"),
        ("incast --yes --receiver lab1 --senders lab0 --perftest", "lab0 lists no RDMA device"),
        ("incast --yes --receiver lab1 --senders lab2 --gid-index 7", "lab1: GID index 7 is empty"),
    ] {
        let Outcome { ran, capture, .. } = run(&lab, words);
        assert_eq!(ran.status, Some(2));
        let kept = capture.path().read_dir().into_iter().flatten().next().is_some();
        assert_eq!(kept, ran.stderr.contains("Saved the capture"), "{words}");
        assert!(ran.stderr.lines().last().unwrap().contains(reason), "{reason}");
    }
    assert_eq!(lab.counters("sent_pkts"), idle);
}

#[test]
#[ignore = "needs the lab"]
fn run_reads_the_guests_real_output() {
    let lab = Lab::take();
    let outcome = run(&lab, "run lab1 lab2 --window 1s");
    assert_eq!(outcome.report["verdict"], "inconclusive");
    let inputs = outcome.report["inputs"].as_array().unwrap();
    for command in
        ["ibv_devinfo -d rxe0", "rdma link", "/sys/class/infiniband/rxe0/ports/1/hw_counters"]
    {
        for host in ["lab1", "lab2"] {
            let sent = |it: &&Value| {
                it["device"] == host && it["command"].as_str().unwrap().contains(command)
            };
            assert_eq!(inputs.iter().find(sent).unwrap()["status"], "read", "{command}");
        }
    }
    let parsed = Started::new(tool().arg("parse").arg(outcome.capture.path())).finish().stdout;
    assert!(
        ["\"active_mtu\"", "\"out_of_sequence\"", "\"eth1\""].iter().all(|it| parsed.contains(it))
    );
}
