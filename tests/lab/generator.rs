//! `roce-incast` by hand. Host 1 receives.

use crate::lab::{Finished, Lab, SWITCH, Started, eventually};

const RECEIVE: &str = "roce-incast receive --token lab";
const SEND: &str = "roce-incast send 192.0.2.1 --token lab";

/// The receiver, then each sender, from host 2 on.
fn transfer<const N: usize>(lab: &Lab, options: [&str; N]) -> (Finished, [Finished; N]) {
    let receiver = lab.start(1, &format!("{RECEIVE} --senders {N}"));
    lab.await_listener(1, 18620);
    let mut hosts = 2..;
    let senders = options.map(|it| lab.start(hosts.next().unwrap(), &format!("{SEND} {it}")));
    (receiver.finish(), senders.map(Started::finish))
}

#[track_caller]
fn assert_one_sentence(ran: &Finished, status: i32, cause: &str, remedy: &str) {
    assert_eq!(ran.status, Some(status));
    let [sentence] = ran.stderr.lines().collect::<Vec<_>>()[..] else { panic!("not one line") };
    assert!(sentence.contains(cause) && sentence.contains(remedy), "{sentence}");
}

#[test]
#[ignore = "needs the lab"]
fn two_to_one_moves_verified_bytes_that_the_devices_counted() {
    let lab = Lab::take();
    let counters = || ["sent_pkts", "rcvd_pkts", "completer_retry_err"].map(|it| lab.counters(it));
    let before = counters();
    // A long timeout, so that a starved guest does not resend.
    let (receiver, senders) = transfer(
        &lab,
        [
            "-D 3 --ack-timeout 20",
            "-D 3 --ack-timeout 20 --qps 3 --threads 2 --size 10000 --depth 16 --mtu 2048",
        ],
    );
    let after = counters();
    let moved = |counter: usize, host: usize| after[counter][host] - before[counter][host];

    let (mut packets, mut bytes) = (0, 0);
    for (host, sender) in (1..).zip(&senders) {
        assert_eq!((sender.status, sender.value("check", "status")), (Some(0), "ok"));
        assert_eq!(sender.value("nic", "gid"), format!("192.0.2.{}", host + 1));
        let sent = sender.number("result", "packets") + sender.number("latency", "probes");
        // Exact, unless a starved guest resent a window.
        assert!((sent..=sent + 256 * moved(2, host)).contains(&moved(0, host)), "{after:?}");
        packets += moved(0, host);
        bytes += sender.number("result", "bytes");
    }
    let resent = 256 * (moved(2, 1) + moved(2, 2));
    assert!(moved(1, 0).abs_diff(packets) <= resent, "{before:?} {after:?}");
    assert_eq!((receiver.status, receiver.number("total", "bytes")), (Some(0), bytes));
    assert_eq!(senders[0].number("result", "packets") * 4096, senders[0].number("result", "bytes"));
    assert_eq!(senders[1].number("check", "compared_bytes"), 3 * 4 * 10_000);
}

#[test]
#[ignore = "needs the lab"]
fn the_smaller_mtu_is_used_and_limits_are_kept() {
    let lab = Lab::take();
    lab.must(1, "ip link set eth1 mtu 1500");
    let (_, [limited, bursts]) =
        transfer(&lab, ["-D 2 -s 1000 --rate 80k", "-D 2 -s 1000 --rate 80k --burst 500ms/500ms"]);
    lab.must(1, "ip link set eth1 mtu 9000");
    for (sender, most) in [(limited, 20), (bursts, 10)] {
        assert_eq!((sender.status, sender.number("load", "mtu")), (Some(0), 1024));
        assert!((1..=most).contains(&sender.number("result", "messages")));
    }
}

#[test]
#[ignore = "needs the lab"]
fn a_path_that_drops_all_roce_is_called_dead() {
    let lab = Lab::take();
    lab.must(
        SWITCH,
        "tc qdisc replace dev swp1 root handle 1: prio && tc qdisc add dev swp1 parent 1:3 netem loss 100% \
         && tc filter add dev swp1 parent 1: protocol ip u32 match ip dport 4791 0xffff flowid 1:3",
    );
    let (receiver, [sender]) = transfer(&lab, ["-D 2 --ack-timeout 16"]);
    assert_eq!(
        (sender.value("error", "status"), sender.value("stall", "cause")),
        ("12", "dead-path")
    );
    assert_one_sentence(&sender, 1, "the path is dead", "check the links");
    assert_eq!((receiver.status, receiver.value("sender", "check")), (Some(1), "nothing-arrived"));
}

#[test]
#[ignore = "needs the lab"]
fn bad_input_gets_one_sentence_with_cause_and_remedy() {
    let lab = Lab::take();
    let refused = |guest, command: &str, cause, remedy| {
        assert_one_sentence(&lab.run(guest, command), 2, cause, remedy);
    };
    refused(SWITCH, "/share/roce-incast receive", "no RDMA device", "modprobe");
    refused(2, &format!("{SEND} -d mlx5_0"), "no RDMA device mlx5_0", "one of rxe0");
    refused(2, &format!("{SEND} -x 3"), "GID index 3 is empty", "1 (192.0.2.2, v2)");
    refused(2, SEND, "nothing listens", "start `roce-incast receive`");
    refused(2, "roce-incast send 192.0.2.99 --token lab", "does not answer", "check that it is up");

    let receiver = lab.start(1, &format!("{RECEIVE} --wait 5m"));
    lab.await_listener(1, 18620);
    refused(1, RECEIVE, "port 18620 is busy", "--port");
    refused(2, "roce-incast send 192.0.2.1 --token other", "wrong token", "--token");
    let unprivileged = "chroot --userspec 100:100 /";
    refused(
        2,
        &format!("ulimit -l 64; {unprivileged} {SEND}"),
        "memlock limit is 64 KiB",
        "unlimited",
    );
    assert_one_sentence(&receiver.finish(), 2, "memlock", "unlimited");

    let (_, [link_local]) = transfer(&lab, ["-x 0"]);
    assert_one_sentence(&link_local, 2, "GID index 0 cannot reach", "leave out --gid-index");
}

#[test]
#[ignore = "needs the lab"]
fn a_sender_stops_when_its_receiver_dies() {
    let lab = Lab::take();
    let receiver = lab.start(1, &format!("echo $$ >/tmp/receiver.pid; exec {RECEIVE}"));
    lab.await_listener(1, 18620);
    let idle = lab.counters("rcvd_pkts")[0];
    let sender = lab.start(2, &format!("{SEND} -D 10m --rate 1M"));
    eventually("traffic", || lab.counters("rcvd_pkts")[0] > idle);
    lab.must(1, "kill -9 $(cat /tmp/receiver.pid)");
    assert_one_sentence(&sender.finish(), 1, "went away", "see its output");
    receiver.finish();
}

#[test]
#[ignore = "needs the lab"]
fn a_receiver_that_nobody_joins_ends_by_itself() {
    let ran = Lab::take().run(1, "roce-incast receive --senders 2 --wait 1s");
    assert_one_sentence(&ran, 2, "0 of 2 senders joined", "start `roce-incast send`");
    assert_eq!(ran.value("listening", "token").len(), 32);
}
