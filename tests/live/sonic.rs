//! `run` and the collector script on SONiC.

use std::fs::File;

use crate::fabric::{self, faults, replay};
use crate::lab::{BINARY, Device, Lab, has, succeed};
use crate::run::assert_finds;

/// The same fabric with SONiC's names. LLDP gives a port's alias.
fn on_sonic(devices: Vec<Device>) -> Vec<Device> {
    let convert = |mut switch: Device| {
        for port in &mut switch.ports {
            port.name = port.name.replace("swp", "Ethernet");
            port.peer.iter_mut().for_each(|(_, far)| *far = far.replace("swp", "etp"));
        }
        // Anything else would be more than a read.
        let reads = r#"show\ * | date | hostname | nv\ show\ * | sonic-cfggen\ -d\ --var-json\ * | "sonic-db-dump -n COUNTERS_DB -y" | */dash"#;
        switch.before = format!(
            "case $SSH_ORIGINAL_COMMAND in {reads}) ;; *) echo not-for-the-capture ;; esac\n"
        );
        switch.set("kind=sonic")
    };
    devices
        .into_iter()
        .map(|it| if it.name.starts_with("gpu") { it } else { convert(it) })
        .collect()
}

#[test]
fn it_finds_pause_without_ecn() {
    assert_finds(on_sonic(fabric::pausing()), "pause-without-ecn leaf2 Ethernet1 likely");
}

#[test]
fn it_finds_discards_without_pause() {
    assert_finds(on_sonic(fabric::discarding()), "discards-without-pause leaf2 Ethernet49");
}

#[test]
fn it_finds_the_leaf_that_differs() {
    assert_finds(on_sonic(fabric::inconsistent()), "single-leaf-inconsistency leaf3");
}

#[test]
fn the_collector_script_reads_the_database() {
    let leaf = on_sonic(fabric::discarding()).into_iter().filter(|it| it.name == "leaf2");
    let Some(lab) = Lab::with(leaf).filter(|_| has("dash")) else { return };
    lab.write("collect.sh", &succeed(lab.command(BINARY).args(["script", "--window", "1s"])));
    let mut ssh = lab.command("ssh");
    ssh.args(["-F", "ssh_config", "leaf2", "/usr/bin/dash"]);
    let transcript = succeed(ssh.stdin(File::open(lab.path("collect.sh")).unwrap()));
    assert_eq!(transcript.matches("$ sonic-db-dump -n COUNTERS_DB").count(), 2);
    lab.write("leaf2.log", &transcript);
    let found = faults(&replay(&lab, "leaf2.log"));
    assert!(found[0].starts_with("discards-without-pause leaf2 Ethernet49"), "{found:?}");
}
