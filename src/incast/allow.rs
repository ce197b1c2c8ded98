//! All that `incast` and `mesh` may send beyond the playbook's reads. Compiled in, like their allow-list.

use super::commands::TETHER;
use crate::collect::allow::{Policy, fits};
use crate::platform::is_safe_name;

const SHAPES: &[&str] = &[
    "command -v roce-incast",
    "command -v ib_write_bw",
    "command -v ib_write_lat",
    r#"sh -c 'timeout {number} cat >/dev/null; rm -f "$0"' ./roce-incast-{number}"#,
];
const TCPDUMP: &str = "timeout 60 tcpdump -l -p -n -v -s 128 -c 10 -i {name} \
                       'udp dst port 4791 or (vlan and udp dst port 4791)'";
const UPLOADED: &str = "./roce-incast-{number}";

const GENERATOR_OPTIONS: &[&str] = &[
    "--port",
    "--device",
    "--gid-index",
    "--senders",
    "--tclass",
    "--service-level",
    "--duration",
    "--size",
    "--qps",
    "--depth",
    "--threads",
    "--mtu",
    "--rate",
    "--burst",
];
const PERFTEST: [&str; 2] =
    [" stdbuf -oL ib_write_bw -F --report_gbits ", " stdbuf -oL ib_write_lat -F "];
const PERFTEST_OPTIONS: &[&str] =
    &["-u", "-d", "-i", "-x", "-p", "--tclass", "-S", "-D", "-s", "-q", "-t", "-m"];

pub struct LoadOnly;

impl Policy for LoadOnly {
    fn allows(&self, command: &str) -> bool {
        SHAPES.iter().any(|shape| fits(shape, command))
            || is_generator(command)
            || is_perftest(command)
            || is_tcpdump(command)
    }

    fn allows_upload(&self, path: &str) -> bool {
        fits(UPLOADED, path)
    }
}

fn is_generator(command: &str) -> bool {
    let Some((start, options)) = command.split_once(" --token - ") else { return false };
    let Some((program, role)) = start.split_once(' ') else { return false };
    (program == "roce-incast" || fits(UPLOADED, program))
        && (role == "receive" || fits("send {names}", role))
        && are_options(options, GENERATOR_OPTIONS)
}

fn is_tcpdump(command: &str) -> bool {
    let untethered = command.strip_prefix(TETHER);
    untethered.is_some_and(|rest| fits(TCPDUMP, rest.strip_prefix("sudo -n ").unwrap_or(rest)))
}

fn is_perftest(command: &str) -> bool {
    let untethered = command
        .strip_prefix(TETHER)
        .and_then(|rest| PERFTEST.iter().find_map(|program| rest.split_once(program)));
    untethered.is_some_and(|(deadline, words)| {
        let before_server = words.rsplit_once(' ').filter(|(_, server)| is_safe_name(server));
        fits("timeout {number}", deadline)
            && (are_options(words, PERFTEST_OPTIONS)
                || before_server.is_some_and(|(words, _)| are_options(words, PERFTEST_OPTIONS)))
    })
}

/// Pairs of a known flag and a plain value, which may have two parts, as `mlx4_0/2` has.
fn are_options(text: &str, known: &[&str]) -> bool {
    text.split(' ').collect::<Vec<_>>().chunks(2).all(|pair| match pair {
        [flag, value] => known.contains(flag) && value.splitn(2, '/').all(is_safe_name),
        _ => false,
    })
}

#[cfg(test)]
mod tests {
    use super::super::{End, commands, traffic_args};
    use super::*;
    use crate::collect::Interface;
    use crate::collect::allow::ReadOnly;

    fn every_command(device: &str, peer: &str) -> Vec<String> {
        let nic = Interface { rdma: Some(device.into()), ..Interface::default() };
        let end = End { nic, gid_index: Some(3), ..End::default() };
        let load =
            traffic_args::from_flags("--threads 2 --mtu 1024 --rate 2.5G --burst 1ms/9ms").unwrap();
        vec![
            commands::send("./roce-incast-42", &end, &[peer.into(), "gpu-1".into()], &load),
            format!("{TETHER}{}", commands::perftest(&end, 1, Some(peer), &load)),
            commands::receive("roce-incast", &end, 2, &load),
            format!("{TETHER}{}", commands::perftest(&end, 0, None, &load)),
            format!("{TETHER}{}", commands::perftest_latency(&end, 0, Some(peer), &load)),
        ]
    }

    #[test]
    fn the_driver_s_commands_pass_its_own_list_and_not_that_of_run() {
        let mut all = every_command("mlx4_0/2", "2001:db8::1");
        all.extend([commands::find("roce-incast"), format!("{TETHER}{}", commands::sniff("eth1"))]);
        all.push(commands::lease("./roce-incast-42", commands::SLACK));
        for command in all {
            assert!(LoadOnly.allows(&command) && !ReadOnly.allows(&command), "{command}");
        }
    }

    #[test]
    fn a_name_from_a_host_stays_a_name() {
        for name in ["a;id", "$(id)", "-o", "a\nid", "../a", "a'b", ""] {
            let by_peer = every_command("mlx5_0", name).into_iter().take(2);
            for command in every_command(name, "gpu-1").into_iter().chain(by_peer) {
                assert!(!LoadOnly.allows(&command), "{command}");
            }
        }
    }

    #[test]
    fn nothing_runs_without_a_deadline_and_no_other_file_is_touched() {
        for command in [
            "ib_write_bw --run_infinitely",
            "timeout 9 stdbuf -oL ib_write_bw -F --report_gbits -D 5",
            "roce-incast receive --port 1",
            "tcpdump -i eth1 -w /etc/passwd",
            &commands::lease(".bashrc", commands::SLACK),
        ] {
            assert!(!LoadOnly.allows(command), "{command}");
        }
        assert!(LoadOnly.allows_upload("./roce-incast-42"));
        assert!(!LoadOnly.allows_upload("/usr/bin/roce-incast"));
    }
}
