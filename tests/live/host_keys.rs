//! known_hosts in all its forms.

use crate::lab::{Lab, succeed};
use crate::login::{TRANSPORTS, leaf, refusal};

fn name(lab: &Lab) -> String {
    format!("[127.0.0.1]:{}", lab.server("leaf1").port)
}

/// Both transports refuse before any login, with these words, even with `--accept-new`.
fn assert_refused(lab: &Lab, words: &str) {
    let known = lab.read("known_hosts");
    for transport in TRANSPORTS {
        let said = refusal(lab, lab.run(&format!("{transport} --accept-new leaf1"))).unwrap();
        assert!(said.contains(words), "{said}");
    }
    assert_eq!((lab.logged("leaf1", "Accepted"), lab.read("known_hosts")), (0, known));
}

#[test]
fn a_changed_key_is_refused() {
    let Some(lab) = Lab::with([leaf()]) else { return };
    lab.write("known_hosts", &format!("{} {}", name(&lab), lab.make_key("old", "ed25519", "")));
    assert_refused(&lab, "host key has changed");
}

#[test]
fn a_revoked_key_is_refused_though_it_is_also_listed() {
    let Some(lab) = Lab::with([leaf()]) else { return };
    lab.append("known_hosts", &format!("@revoked * {}", lab.read("host_key.pub")));
    assert_refused(&lab, "host key is revoked");
}

#[test]
fn a_new_key_is_recorded_only_on_request() {
    for transport in TRANSPORTS {
        let Some(lab) = Lab::with([leaf()]) else { return };
        lab.configure("HashKnownHosts yes");
        // OpenSSH 9.2 would join its new line to one that has no end.
        lab.write("known_hosts", if transport == TRANSPORTS[0] { "# unended" } else { "#\n" });
        let said = refusal(&lab, lab.run(&format!("{transport} leaf1"))).unwrap();
        assert!(said.contains("--accept-new"), "{said}");
        assert_eq!(refusal(&lab, lab.run(&format!("{transport} leaf1 --accept-new"))), None);
        assert!(lab.read("known_hosts").contains("\n|1|"));
        for reader in TRANSPORTS {
            assert_eq!(refusal(&lab, lab.run(&format!("{reader} leaf1"))), None);
        }
    }
}

#[test]
fn each_form_of_line_means_what_it_does_to_openssh() {
    let Some(lab) = Lab::with([leaf()]) else { return };
    let (name, key) = (name(&lab), lab.read("host_key.pub"));
    let other = lab.make_key("other", "ed25519", "");
    for (lines, trusted) in [
        (format!("broken line\n{name} ssh-ed25519 !!!\nelse,{name} {key}"), true),
        (format!("[127.0.?.*]:* {key}"), true),
        (format!("[127.*]:*,!{name} {key}"), false),
        (format!("{name} {other}{name} {key}"), true),
        (format!("[127.0.0.1]:1 {key}"), false),
        (format!("127.0.0.1 {key}"), true),
        (format!("127.0.0.1 {key}{name} {other}"), false),
    ] {
        lab.write("known_hosts", &lines);
        for transport in TRANSPORTS {
            let refused = refusal(&lab, lab.run(&format!("{transport} leaf1")));
            assert_eq!(refused.is_none(), trusted, "{transport} {lines} {refused:?}");
        }
    }
}

#[test]
fn another_key_type_or_a_certificate_is_not_taken_for_a_change() {
    let Some(mut lab) = Lab::new() else { return };
    let (second, authority) =
        (lab.make_key("second", "ecdsa", ""), lab.make_key("ca", "ed25519", ""));
    succeed(lab.command("ssh-keygen").args(["-s", "ca", "-h", "-I", "leaf1", "host_key.pub"]));
    let [key, certificate] =
        ["second", "host_key-cert.pub"].map(|n| lab.path(n).display().to_string());
    lab.add(&leaf().sshd(&format!("HostKey {key}\nHostCertificate {certificate}")));
    assert_eq!(refusal(&lab, lab.run("leaf1")), None);
    lab.write("known_hosts", &format!("{} {second}", name(&lab)));
    assert_eq!(refusal(&lab, lab.run("leaf1")), None);

    lab.write("known_hosts", &format!("@cert-authority * {authority}"));
    let said = refusal(&lab, lab.run("leaf1 --accept-new")).unwrap();
    assert!(said.contains("--transport openssh"), "{said}");
    assert_eq!(refusal(&lab, lab.run("leaf1 --transport openssh")), None);
}
