//! How each command is spelled. `allow.rs` decides, on its own, whether it may be sent.

use std::time::Duration;

use super::{End, TrafficArgs};

pub const GENERATOR: &str = "roce-incast";
pub const PERFTEST: &str = "ib_write_bw";
pub const PERFTEST_LATENCY: &str = "ib_write_lat";

/// Goes before a program that does not notice when SSH drops, and ends it once its input closes.
pub const TETHER: &str =
    r#"sh -c 'exec 3<&0; (read _ <&3; kill -s TERM -- -$$) >/dev/null 2>&1 & exec "$@"' sh "#;

/// How long a process may wait for its peers, or go on after its time.
pub const SLACK: Duration = Duration::from_secs(60);

pub fn find(program: &str) -> String {
    format!("command -v {program}")
}

/// Removes a file once the command's input closes, which it also does when SSH drops.
pub fn lease(path: &str, longest: Duration) -> String {
    format!(r#"sh -c 'timeout {} cat >/dev/null; rm -f "$0"' {path}"#, longest.as_secs())
}

/// `-p` leaves the interface out of promiscuous mode. An RDMA device shows frames with their tags.
pub fn sniff(interface: &str) -> String {
    format!(
        "timeout 60 tcpdump -l -p -n -v -s 128 -c 10 -i {interface} \
         'udp dst port 4791 or (vlan and udp dst port 4791)'"
    )
}

fn option(flag: &str, value: Option<impl ToString>) -> String {
    value.map(|value| format!(" {flag} {}", value.to_string())).unwrap_or_default()
}

/// The token goes in on standard input, so neither `ps` nor the capture shows it.
fn meeting(end: &End, load: &TrafficArgs) -> String {
    let gid = option("--gid-index", end.gid_index);
    format!("--token - --port {} --device {}{gid}", load.port, end.device())
}

pub fn receive(program: &str, end: &End, senders: usize, load: &TrafficArgs) -> String {
    format!("{program} receive {} --senders {senders}", meeting(end, load))
}

/// `receiver` is its addresses and names, best first.
pub fn send(program: &str, end: &End, receiver: &[String], load: &TrafficArgs) -> String {
    let TrafficArgs { size, qps, depth, .. } = load;
    let extras = [
        option("--threads", load.threads),
        option("--mtu", load.mtu.as_ref()),
        option("--rate", load.rate.as_ref()),
        option("--burst", load.burst.as_ref()),
    ];
    format!(
        "{program} send {} {} --tclass {} --service-level {} --duration {}s --size {size} \
         --qps {qps} --depth {depth}{}",
        receiver.join(" "),
        meeting(end, load),
        end.tclass,
        end.service_level,
        load.duration.as_secs(),
        extras.concat()
    )
}

/// The server, or the client when given its server. Each pair has its own port.
pub fn perftest(end: &End, pair: usize, server: Option<&str>, load: &TrafficArgs) -> String {
    let TrafficArgs { size, qps, depth, .. } = load;
    let shape = format!("-D {} -s {size} -q {qps} -t {depth}", load.duration.as_secs());
    perftest_run(&format!("{PERFTEST} -F --report_gbits"), &shape, (end, pair, server), load)
}

/// As [`perftest`], for its thousand round trips.
pub fn perftest_latency(
    end: &End,
    pair: usize,
    server: Option<&str>,
    load: &TrafficArgs,
) -> String {
    perftest_run(&format!("{PERFTEST_LATENCY} -F"), "-s 8", (end, pair, server), load)
}

fn perftest_run(
    program: &str,
    shape: &str,
    (end, pair, server): (&End, usize, Option<&str>),
    load: &TrafficArgs,
) -> String {
    let (device, port) = end.device().split_once('/').unwrap_or((end.device(), "1"));
    // Line-buffered, or a run that is ended prints nothing.
    format!(
        "timeout {} stdbuf -oL {program} -u 18 -d {device} -i {port}{} -p {} --tclass {} -S {} {shape}{}{}",
        (load.duration + SLACK).as_secs(),
        option("-x", end.gid_index),
        usize::from(load.port) + pair,
        end.tclass,
        end.service_level,
        option("-m", load.mtu.as_ref()),
        server.map(|server| format!(" {server}")).unwrap_or_default()
    )
}
