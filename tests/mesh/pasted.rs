//! Runs that someone made by hand.

use roce_triage::app::diagnose::diagnose;
use roce_triage::capture;
use roce_triage::report::{Finding, Report, Severity};

use crate::cluster::{RULES, blamed};

fn perftest(runs: &[(&str, &str, f64)]) -> String {
    let run = |(from, to, gbps): &(&str, &str, f64)| {
        format!(
            "ops@{from}:~$ ib_write_bw -d mlx5_0 --report_gbits {to}\n\
             \x20                   RDMA_Write BW Test\n\
             \x20#bytes     #iterations    BW peak[Gb/sec]    BW average[Gb/sec]   MsgRate[Mpps]\n\
             \x2065536      5000             0.00               {gbps:.2}              0.180000\n"
        )
    };
    runs.iter().map(run).collect()
}

/// Hosts by number, and GB/s. A run at zero ends in an error.
fn nccl(runs: &[(&[u8], f64)]) -> String {
    let run = |(hosts, rate): &(&[u8], f64)| {
        let rank = |(rank, host)| {
            format!(
                "#  Rank  {rank} Group  0 Pid   7110 on  n{host} device  0 [0x18] NVIDIA H100\n"
            )
        };
        let ranks: String = hosts.iter().enumerate().map(rank).collect();
        let result = format!("{:.0}  {rate:.2}  {:.2}  0", 2147483.648 / rate, rate * 1.5);
        let end = match *rate > 0.0 {
            true => format!("  2147483648  536870912  float  sum  -1  {result}  {result}\n"),
            false => format!(
                "n{}:71:98 [0] NCCL WARN NET/IB : Got completion from peer 192.0.2.9<40112> with error 12, opcode 0, len 0, vendor err 129\n",
                hosts[0]
            ),
        };
        format!("ops@login:~$ srun ./all_reduce_perf -b 2G -e 2G\n{ranks}{end}")
    };
    runs.iter().map(run).collect()
}

fn report(text: &str) -> Report {
    diagnose(&capture::from_text("ticket.txt", text), &RULES, None).unwrap()
}

fn advice(finding: &Finding) -> &str {
    finding.fix.as_ref().unwrap().advice.as_deref().unwrap()
}

#[test]
fn the_shared_end_of_slow_pairs_is_named_even_if_nothing_was_read_of_it() {
    let report = report(&perftest(&[
        ("n1", "n2", 96.0),
        ("n2", "n1", 97.0),
        ("n1", "n7", 21.0),
        ("n2", "n7", 22.0),
    ]));
    assert_eq!(blamed(&report), ["fault straggler at n7"]);
    assert!(report.sign_off.is_none());
}

#[test]
fn one_slow_pair_says_what_to_run_next() {
    let report = report(&perftest(&[("n1", "n2", 96.0), ("n3", "n4", 40.0), ("n5", "n6", 97.0)]));
    let [only] = &report.findings[..] else { panic!("{:#?}", report.findings) };
    assert_eq!(
        (only.severity, advice(only)),
        (Severity::Warning, "Change nothing yet. Run next: n3 mlx5_0 with n1, and n4 with n1.")
    );
}

#[test]
fn a_receiver_at_half_speed_is_named_unless_its_senders_may_have_run_at_once() {
    let in_turn =
        perftest(&[("n1", "n2", 96.0), ("n2", "n1", 97.0), ("n1", "n7", 47.0), ("n2", "n7", 49.0)]);
    assert_eq!(blamed(&report(&in_turn)), ["fault straggler at n7"]);
    let at_once = in_turn.replacen("gbits n7", "gbits -p 18516 n7", 1);
    assert_eq!(blamed(&report(&at_once)), [""; 0]);
}

#[test]
fn halving_a_slow_collective_ends_at_one_host() {
    let mut runs: Vec<(&[u8], f64)> =
        vec![(&[1, 2, 3, 4, 5, 6, 7, 8], 14.0), (&[1, 2, 3, 4], 15.0), (&[5, 6, 7, 8], 30.0)];
    let open = report(&nccl(&runs));
    assert!(
        advice(&open.findings[0]).ends_with("n1, n2 together, and then n3, n4."),
        "{:#?}",
        open.findings
    );
    assert!(open.diagnosis().is_none());
    runs.extend([(&[1, 2][..], 33.0), (&[3, 4], 15.0), (&[3, 5], 32.0)]);
    assert_eq!(blamed(&report(&nccl(&runs))), ["fault straggler at n4"]);
}

#[test]
fn collectives_that_slow_with_their_size_accuse_nobody() {
    let runs: [(&[u8], f64); 4] =
        [(&[1, 2, 3, 4], 24.0), (&[1, 2], 33.0), (&[3, 4], 32.0), (&[2, 3], 33.0)];
    assert_eq!(blamed(&report(&nccl(&runs))), [""; 0]);
}

#[test]
fn failed_collectives_name_the_host_that_they_share_and_not_those_that_report() {
    let runs: [(&[u8], f64); 3] = [(&[1, 2], 33.0), (&[1, 3], 0.0), (&[2, 3], 0.0)];
    let report = report(&nccl(&runs));
    let first = &report.findings[0];
    assert_eq!((&*first.id, &*first.at.device), ("straggler", "n3"), "{:#?}", report.findings);
    assert_eq!(blamed(&report), ["fault straggler at n3"]);
}
