//! `run`, from the login to the diagnosis.

use roce_triage::collect::allow::{Policy, ReadOnly};

use crate::fabric::{self, ALL, faults, replay, report};
use crate::lab::{BINARY, Device, Lab, account_password, everything, succeed};

pub fn assert_finds(devices: Vec<Device>, diagnosis: &str) {
    let names: Vec<_> = devices.iter().map(|device| device.name.clone()).collect();
    let Some(lab) = Lab::with(devices) else { return };
    let live = report(&mut lab.run(&format!("{ALL} --window 3s")));
    assert!(faults(&live).first().is_some_and(|first| first.starts_with(diagnosis)), "{live:#}");
    assert_eq!(live["findings"], replay(&lab, "out")["findings"]);

    let approved = succeed(lab.command(BINARY).args(["run", "--dry-run"]));
    for name in names {
        assert_eq!(lab.server(&name).connections(), 1);
        for command in lab.commands(&name) {
            assert!(ReadOnly.allows(&command) && !writes(&command), "{command}");
            assert!(approved.contains(&shape(&command)), "the dry run omits {command}");
        }
        assert!(!lab.read(&format!("out/{name}.log")).contains("not-for-the-capture"));
    }
}

/// Judged apart from the allow-list, which is what is under test.
fn writes(command: &str) -> bool {
    let verbs = ["set", "unset", "apply", "clear", "action", "--set", "-A", "-s", "poll", "sudo"];
    let first = command.split('|').next().unwrap();
    !first.starts_with("lspci") && first.split(' ').any(|word| verbs.contains(&word))
        || command.contains(['>', ';', '&'])
}

fn shape(command: &str) -> String {
    let names = [
        (r"swp\d+", "<port>"),
        ("eth2", "<netdev>"),
        ("mlx5_0", "<rdma>"),
        (r"(>|ports|tc)/1\b", "$1/<rdma_port>"),
        (r"\S*3b:00\.0", "<pci>"),
        (" -o json$", " [-o json]"),
    ];
    names.iter().fold(command.to_owned(), |command, (name, placeholder)| {
        regex::Regex::new(name).unwrap().replace_all(&command, *placeholder).into_owned()
    })
}

#[test]
fn it_finds_pause_without_ecn() {
    assert_finds(fabric::pausing(), "pause-without-ecn leaf2 swp1 confirmed");
}

#[test]
fn it_finds_discards_without_pause() {
    assert_finds(fabric::discarding(), "discards-without-pause leaf2 swp49");
}

#[test]
fn it_finds_the_leaf_that_differs() {
    assert_finds(fabric::inconsistent(), "single-leaf-inconsistency leaf3");
}

#[test]
fn only_the_ports_that_a_fault_touches_are_read_closely() {
    let Some(lab) = Lab::with(fabric::pausing()) else { return };
    let live = report(&mut lab.run(&format!("{ALL} --window 2s")));
    let close =
        |name| nv_calls(&lab, name).iter().filter(|c| c.ends_with(" counters -o json")).count();
    assert_eq!(["leaf2", "spine1", "leaf1"].map(close), [4, 2, 0], "{live:#}");
    assert_eq!(lab.read("out/leaf2.log").matches("swp1 counters -o json").count(), 2);
}

#[test]
fn a_fault_that_ends_before_the_follow_up_reads_is_still_reported() {
    let brief = fabric::pausing().into_iter().map(|device| device.set("fault_reading=2"));
    let Some(lab) = Lab::with(brief) else { return };
    let live = report(&mut lab.run(&format!("{ALL} --window 2s")));
    assert!(faults(&live)[0].starts_with("pause-without-ecn leaf2 swp1"), "{live:#}");
    assert!(live["notes"][0].as_str().unwrap().contains("had eased"), "{live:#}");
}

#[test]
fn a_jobs_pid_brings_the_reads_that_use_it_on_its_own_host() {
    let Some(lab) = Lab::with([Device::host("gpu1"), Device::host("gpu2")]) else { return };
    let pid = std::process::id();
    let playbook =
        "format: 1\nid: job\ntitle: Job\nsteps: [{title: a, question: b, reads: [job-limits]}]";
    lab.write("job.yaml", playbook);
    let arguments = format!("gpu1 gpu2 --window 1ms --rules job.yaml --job-pid gpu1={pid}");
    lab.run(&arguments).output().unwrap();
    assert!(lab.commands("gpu1").contains(&format!("cat /proc/{pid}/limits")));
    assert!(lab.commands("gpu2").iter().all(|command| !command.contains(&pid.to_string())));
    assert!(lab.commands("gpu2").contains(&"ulimit -l".to_owned()));
}

fn nv_calls(lab: &Lab, name: &str) -> Vec<String> {
    lab.commands(name).into_iter().filter(|command| command.starts_with("nv ")).collect()
}

#[test]
fn a_healthy_64_port_switch_costs_at_most_24_calls() {
    let Some(lab) = Lab::with([Device::switch("leaf1", 64)]) else { return };
    let live = report(&mut lab.run("leaf1 --window 1s"));
    assert_eq!(live["verdict"], "healthy", "{live:#}");
    assert_eq!(live["steps"][8]["status"], "pass", "{live:#}");
    assert!(!live["notes"].to_string().contains("-o json"), "the text form made that good");
    let calls = nv_calls(&lab, "leaf1");
    eprintln!("{} calls", calls.len());
    assert!(calls.len() <= 24, "{calls:#?}");
}

#[test]
fn a_bad_cable_is_found_with_only_its_switch_read() {
    let Some(lab) = Lab::with([Device::switch("leaf1", 16).set("bad_cable=swp7")]) else { return };
    let live = report(&mut lab.run("leaf1 --window 1s"));
    assert_eq!(live["summary"], "leaf1 swp7: CRC or symbol errors on the link", "{live:#}");
    assert!(nv_calls(&lab, "leaf1").iter().all(|command| !command.contains("swp8")));
}

#[test]
fn commands_follow_the_release_and_the_overrides() {
    let switches = [("old", "5.9.1"), ("new", "5.16.0")]
        .map(|(name, release)| Device::switch(name, 4).set(&format!("release={release}")));
    let Some(lab) = Lab::with(switches) else { return };
    lab.write("new/config", "nv set interface swp3-4 qos pfc profile other\n");
    lab.run("old new --window 1ms").output().unwrap();
    let sent = |name, words| nv_calls(&lab, name).iter().filter(|c| c.contains(words)).count();
    assert_eq!((sent("old", "qos-roce-"), sent("old", "qos roce counters")), (0, 2 * 4));
    assert_eq!((sent("new", "qos-roce-status"), sent("new", "qos roce counters")), (0, 0));
    assert_eq!((sent("new", "swp3 qos roce status"), sent("new", "swp2 qos roce status")), (1, 0));
}

#[test]
fn a_view_that_fails_or_is_not_understood_gives_way_to_one_port_at_a_time() {
    let odd = Device::switch("leaf1", 3)
        .on("*qos-roce-counters*", "echo a layout from the future; exit")
        .on("*qos-roce-status*", "echo 'Error: Ambiguous Command:'; exit 1");
    let Some(lab) = Lab::with([odd]) else { return };
    assert_eq!(report(&mut lab.run("leaf1 --window 1s"))["verdict"], "healthy");
    let sent = |words| nv_calls(&lab, "leaf1").iter().filter(|c| c.ends_with(words)).count();
    assert_eq!((sent("qos-roce-counters"), sent("qos roce counters")), (1, 2 * 3));
    assert_eq!(sent("qos roce status"), 3);
}

#[test]
fn all_ports_reads_each_port_closely() {
    let Some(lab) = Lab::with([Device::switch("leaf1", 3)]) else { return };
    lab.run("leaf1 --window 1ms --all-ports").output().unwrap();
    let sent = |words| nv_calls(&lab, "leaf1").iter().filter(|c| c.ends_with(words)).count();
    assert_eq!((sent(" counters -o json"), sent("pfc-watchdog"), sent("link-pause")), (6, 6, 3));
}

#[test]
fn discovery_follows_lldp_only_within_the_patterns() {
    let Some(lab) = Lab::with(fabric::inconsistent()) else { return };
    let live = report(&mut lab.run("leaf1 --discover leaf*,spine* --window 1s"));
    assert!(faults(&live)[0].starts_with("single-leaf-inconsistency leaf3"), "{live:#}");
    let logins = ["leaf1", "spine1", "leaf2", "leaf3", "gpu2"].map(|n| lab.server(n).connections());
    assert_eq!(logins, [1, 1, 1, 1, 0]);
}

#[test]
fn a_device_is_saved_under_its_own_name_and_compared_within_its_role() {
    let Some(lab) = Lab::with(fabric::inconsistent()) else { return };
    let port = lab.server("leaf3").port;
    let inventory = format!(
        "format: 1\ndevices:\n  - spine1\n  - leaf[1-2]\n  - name: 127.0.0.1:{port}\n    role: storage\n"
    );
    lab.write("fabric.yaml", &inventory);
    let live = report(&mut lab.run("-i fabric.yaml --window 1s"));
    assert!(lab.read("out/leaf3.log").contains("role: storage"));
    assert!(!faults(&live).concat().contains("single-leaf-inconsistency"), "{live:#}");
}

#[test]
fn one_short_name_in_two_domains_is_saved_as_two_devices() {
    let names = ["gpu01.east.example", "gpu01.west.example"];
    let Some(lab) = Lab::with(names.map(|name| Device::host(name).set("name=gpu01"))) else {
        return;
    };
    lab.run(&format!("{} --window 1ms", names.join(" "))).output().unwrap();
    for name in names {
        assert!(lab.read(&format!("out/{name}.log")).contains("ethtool -S eth2"), "{name}");
    }
}

#[test]
fn sudo_is_used_on_request_on_hosts_only_and_not_again_once_denied() {
    let Some(_) = account_password() else { return };
    let with_account = |device| Device { account: true, ..device }.sshd("UsePAM yes");
    let denial = "echo 'sudo: a password is required' >&2; exit 1";
    let devices = [
        Device::switch("leaf1", 1),
        Device::host("gpu1"),
        Device::host("gpu2").on("sudo*", denial),
    ];
    let Some(lab) = Lab::with(devices.map(with_account)) else { return };
    let sent = |name, start| lab.commands(name).iter().filter(|c| c.starts_with(start)).count();

    lab.run("-l ops leaf1 gpu1 gpu2 --window 1ms").output().unwrap();
    assert_eq!(sent("gpu1", "sudo") + sent("gpu1", "mlxreg"), 0);
    assert!(lab.read("out/gpu1.log").contains("needs root"));

    lab.run("-l ops leaf1 gpu1 gpu2 --window 1ms --sudo").output().unwrap();
    let mlxreg = ["gpu1", "gpu2"].map(|name| sent(name, "sudo -n mlxreg"));
    assert_eq!((mlxreg, sent("leaf1", "sudo")), ([2, 1], 0));
}

#[test]
fn misuse_is_refused_before_any_login() {
    let Some(lab) = Lab::with([Device::switch("leaf1", 1)]) else { return };
    let reads =
        "format: 1\nreads:\n  roce-config:\n    doc: x\n    forms: [{run: nv config apply}]\n";
    std::fs::create_dir_all(lab.path("rules/platforms/cumulus")).unwrap();
    lab.write("rules/platforms/cumulus/reads.yaml", reads);
    for (arguments, words) in [
        ("", "name at least one"),
        ("leaf1 --rules rules", "reads.yaml:3: read `roce-config` would send"),
        ("leaf1 --playbook nonesuch", "roce-slow"),
        ("leaf1 --out tools", "is not empty"),
        ("leaf1 --watch 5s --every 10s", "--every"),
        ("leaf[2-1]", "not a range"),
    ] {
        let output = lab.run(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(everything(&output).contains(words), "{}", everything(&output));
    }
    assert!(lab.run("leaf1 --dry-run").output().unwrap().status.success());
    assert_eq!(lab.server("leaf1").connections(), 0);
}
