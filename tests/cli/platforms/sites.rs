//! A site's own platform files.

use super::blind_spots::paused_by;
use super::{fix_of, replay, sending_on};
use crate::Desk;

const ACME: &str = "\
format: 1
name: Acme FabricOS
kind: switch
detect: {description: ^Acme}
roce: {priority: 4, dscp: 34, cnp_priority: 5, cnp_dscp: 40, control_priority: 7}
";

fn reads(id: &str, scope: &str, form: &str) -> String {
    format!("format: 1\nreads:\n  {id}:\n    doc: Ours.\n    scope: {scope}\n    forms: [{form}]\n")
}

fn setting(id: &str, command: &str) -> String {
    format!("format: 1\nsettings:\n  {id}:\n    doc: Ours.\n    run: [\"{command}\"]\n")
}

#[test]
fn regression_a_folder_with_no_description_is_said_to_be_of_no_known_platform() {
    let files =
        [("reads", reads("system", "device", "{run: date}")), ("settings", setting("mtu", "x"))];
    for (name, text) in files {
        let path = format!("site/platforms/junos/{name}.yaml");
        let words = [&path, "the platform is not known", "`junos` has no platform.yaml"];
        Desk::with(&path, text).triage("rules lint site").refuses(&words);
    }
}

#[test]
fn a_site_adds_a_switch_os_and_is_asked_for_its_commands() {
    let desk = Desk::with("gpu8.log", paused_by("Acme FabricOS 3", "17"));
    desk.write("site/platforms/acme/platform.yaml", ACME);
    let counters = reads("roce-counters", "port", "{run: display rdma statistics}");
    desk.write("site/platforms/acme/reads.yaml", counters);
    let report = replay(&desk, "gpu8.log --rules site");
    assert!(report["missing"].to_string().contains("display rdma statistics"), "{report:#}");
    assert!(!report.to_string().contains("nv show") && !report.to_string().contains("Blind spot"));
    desk.triage("run --dry-run --rules site").refuses(&["not on the read-only allow-list"]);
}

#[test]
fn a_sites_linux_files_win_over_a_built_in_driver_and_lose_to_its_own_driver_files() {
    let desk = Desk::with("gpu8.log", sending_on(5, 4150));
    desk.write("site/platforms/linux/our-settings.yaml", setting("tos", "our-tos {{ value }}"));
    desk.write("site/platforms/linux/our-reads.yaml", reads("port-pfc", "nic", "{run: ibstat}"));
    let fix = || fix_of(&replay(&desk, "gpu8.log --rules site"), "traffic-in-wrong-class");
    assert_eq!(fix(), ["our-tos 106"]);
    let sent = desk.triage("run --dry-run --rules site").exits(0).stdout;
    assert!(sent.contains("\nibstat\n") && !sent.contains("PFCC"), "{sent}");

    desk.write("site/platforms/mlx5/settings.yaml", setting("tos", "our-mlx5-tos {{ value }}"));
    assert_eq!(fix(), ["our-mlx5-tos 106"]);
}

#[test]
fn a_json_suffix_cannot_widen_the_allow_list() {
    let desk =
        Desk::with("site/platforms/acme/platform.yaml", format!("{ACME}json_suffix: -s 12:00\n"));
    desk.write(
        "site/platforms/acme/reads.yaml",
        reads("clock", "device", "{run: date, json: true}"),
    );
    for verb in ["script", "run --dry-run"] {
        desk.triage(&format!("{verb} --rules site")).refuses(&["\"date -s 12:00\"", "allow-list"]);
    }
}

#[test]
fn a_mistake_in_a_description_is_named_with_its_line() {
    let mode = "modes:\n  fast:\n    lossless: true\n    defaults:\n      ecn-mim: 5\n";
    for (text, words) in [
        (ACME.replace("^Acme", "(Acme"), ["platform.yaml:4", "not a regular expression"]),
        (ACME.replace("priority: 4", "priority: 9"), ["platform.yaml:5", "a priority is 0 to 7"]),
        (ACME.replace("switch", "nic"), ["platform.yaml:1", "`extends` a host platform"]),
        (format!("{ACME}default_mode: fast\n"), ["platform.yaml:6", "not one of the `modes`"]),
        (format!("{ACME}{mode}"), ["platform.yaml:10", "`ecn-mim`"]),
    ] {
        Desk::with("site/platforms/acme/platform.yaml", text)
            .triage("rules lint site")
            .refuses(&words);
    }
}
