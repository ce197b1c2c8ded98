//! Getting in: keys, agents, passwords, jump hosts and host keys.

use std::process::{Command, Stdio};

use crate::lab::{Device, Lab, account_password, everything, has, succeed};

pub const TRANSPORTS: [&str; 2] = ["--transport ssh2", "--transport openssh"];

/// What `run` printed, if it did not get as far as a command on `leaf1`.
pub fn refusal(lab: &Lab, mut run: Command) -> Option<String> {
    let before = lab.commands("leaf1").len();
    let output = run.args(["--window", "1ms"]).output().unwrap();
    (lab.commands("leaf1").len() == before).then(|| {
        assert_eq!(output.status.code(), Some(2), "{}", everything(&output));
        everything(&output)
    })
}

pub fn leaf() -> Device {
    Device::switch("leaf1", 1)
}

fn with_password(name: &str, method: &str) -> Device {
    let sshd = format!("PubkeyAuthentication no\nUsePAM yes\n{method} yes");
    Device { account: true, ..Device::switch(name, 1).sshd(&sshd) }
}

const METHODS: [&str; 2] = ["PasswordAuthentication", "KbdInteractiveAuthentication"];

#[test]
fn a_password_is_asked_once_and_saved_nowhere() {
    let Some(password) = account_password() else { return };
    for transport in TRANSPORTS {
        let devices = [with_password("leaf1", METHODS[0]), with_password("leaf2", METHODS[1])];
        let Some(lab) = Lab::with(devices) else { return };
        lab.answer_with(password);
        let output =
            lab.run(&format!("{transport} -l ops leaf[1-2] --window 1ms")).output().unwrap();
        assert_eq!(lab.read("prompts"), "Password for ops: \n", "{}", everything(&output));
        assert_eq!(lab.logged("leaf1", "Accepted password"), 1);
        assert_eq!(lab.logged("leaf2", "Accepted keyboard-interactive"), 1);
        let saved = lab.read("out/leaf1.log") + &lab.read("out/leaf2.log");
        assert!(saved.contains("nv show") && !(saved + &everything(&output)).contains(password));
    }
}

#[test]
fn a_wrong_password_is_tried_exactly_once_across_twenty_devices() {
    let Some(_) = account_password() else { return };
    for (transport, method) in TRANSPORTS.into_iter().flat_map(|t| METHODS.map(|m| (t, m))) {
        let names: Vec<_> = (1..=20).map(|number| format!("leaf{number}")).collect();
        let Some(lab) = Lab::with(names.iter().map(|n| with_password(n, method))) else { return };
        lab.answer_with("wrong");
        let said = refusal(&lab, lab.run(&format!("{transport} -l ops leaf[1-20]"))).unwrap();
        assert!(said.contains("refused the password for ops"), "{said}");
        let failures = |n: &String| lab.logged(n, "Failed password") + lab.logged(n, "Failed keyb");
        assert_eq!(names.iter().map(failures).sum::<usize>(), 1, "{transport} {method}");
        assert_eq!(lab.read("prompts").lines().count(), 1);
    }
}

#[test]
fn with_nobody_to_ask_no_empty_password_is_tried() {
    let Some(_) = account_password() else { return };
    for (transport, method) in TRANSPORTS.into_iter().flat_map(|t| METHODS.map(|m| (t, m))) {
        let Some(lab) = Lab::with([with_password("leaf1", method)]) else { return };
        let said = refusal(&lab, lab.run(&format!("{transport} ops@leaf1"))).unwrap();
        assert!(said.contains("no terminal"), "{said}");
        assert_eq!(lab.logged("leaf1", "Failed password") + lab.logged("leaf1", "Failed keyb"), 0);
    }
}

#[test]
fn an_expired_password_is_never_changed() {
    let Some(password) = account_password() else { return };
    for transport in TRANSPORTS {
        let Some(lab) = Lab::with([with_password("leaf1", METHODS[1])]) else { return };
        lab.write("leaf1/shadow", &lab.read("leaf1/shadow").replace(":20000:", ":0:"));
        lab.answer_with(password);
        let said = refusal(&lab, lab.run(&format!("{transport} ops@leaf1"))).unwrap();
        assert!(said.contains("has expired"), "{said}");
    }
}

#[test]
fn two_jump_hosts_are_each_logged_in_to_once() {
    let jumps = [Device::host("outer"), Device::host("inner")];
    let Some(lab) = Lab::with(jumps.into_iter().chain([leaf(), Device::host("gpu1")])) else {
        return;
    };
    lab.configure("Host leaf1 gpu1\n  ProxyJump outer,inner");
    assert_eq!(refusal(&lab, lab.run("leaf1 gpu1")), None);
    for name in ["outer", "inner", "leaf1", "gpu1"] {
        assert_eq!(lab.server(name).connections(), 1, "{name}");
    }
    assert!(lab.commands("outer").is_empty() && !lab.commands("gpu1").is_empty());

    assert_eq!(refusal(&lab, lab.run("leaf1 --transport openssh")), None);
    assert_eq!(lab.server("inner").connections(), 2);
    lab.configure("Host inner\n  ProxyJump outer\nHost leaf1\n  ProxyCommand ssh -F ssh_config -W %h:%p inner");
    assert_eq!(refusal(&lab, lab.run("leaf1")), None);
    assert_eq!(lab.server("outer").connections(), 3);
}

#[test]
fn a_jump_host_has_its_own_password() {
    let Some(password) = account_password() else { return };
    for transport in TRANSPORTS {
        let devices = [with_password("gate", METHODS[1]), with_password("leaf1", METHODS[0])];
        let Some(lab) = Lab::with(devices) else { return };
        lab.configure("Host gate\n  HostKeyAlias gate");
        lab.append("known_hosts", &format!("gate {}", lab.read("host_key.pub")));
        lab.answer_with(password);
        assert_eq!(refusal(&lab, lab.run(&format!("{transport} -J ops@gate ops@leaf1"))), None);
        let prompts = lab.read("prompts");
        assert!(prompts.lines().count() == 2 && prompts.contains("jump host"), "{prompts}");
    }
}

#[test]
fn a_loop_of_jump_hosts_is_an_error() {
    let Some(lab) = Lab::with([leaf(), Device::host("a"), Device::host("b")]) else { return };
    lab.configure("Host leaf1 b\n  ProxyJump a\nHost a\n  ProxyJump b");
    assert!(refusal(&lab, lab.run("leaf1")).unwrap().contains("loop"));
}

#[test]
fn every_key_of_the_agent_is_tried() {
    let Some(lab) = Lab::with([leaf()]).filter(|_| has("ssh-agent")) else { return };
    lab.configure("IdentityFile none");
    let socket = lab.path("agent");
    // The agent ends with its command, which ends when this test's pipe closes.
    let mut agent = Command::new("ssh-agent");
    let agent = agent.arg("-a").arg(&socket).args(["sh", "-c", "echo; cat"]);
    let mut agent = agent.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(agent.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    lab.make_key("other", "ecdsa", "");
    succeed(lab.command("ssh-add").env("SSH_AUTH_SOCK", &socket).args(["other", "key"]));
    assert!(refusal(&lab, lab.run("leaf1")).unwrap().contains("accepts no key"));
    let mut run = lab.run("leaf1");
    run.env("SSH_AUTH_SOCK", &socket);
    assert_eq!(refusal(&lab, run), None);
    agent.wait().unwrap();
}

#[test]
fn a_passphrase_is_asked_once_and_only_for_a_key_that_the_server_takes() {
    for transport in TRANSPORTS {
        let Some(lab) = Lab::with([leaf(), Device::switch("leaf2", 1)]) else { return };
        lab.make_key("unused", "ed25519", "other words");
        lab.write("authorized_keys", &lab.make_key("locked", "ecdsa", "open sesame"));
        lab.configure("IdentityFile unused\nIdentityFile locked");
        lab.answer_with("open sesame");
        assert_eq!(refusal(&lab, lab.run(&format!("{transport} leaf1 leaf2"))), None);
        let prompts = lab.read("prompts");
        assert!(prompts.lines().count() == 1 && prompts.contains("locked"), "{prompts}");
        lab.answer_with("open barley");
        assert!(
            refusal(&lab, lab.run("leaf1")).unwrap().contains("passphrase for locked is wrong")
        );
    }
}

#[test]
fn a_user_certificate_beside_its_key_is_offered() {
    let Some(mut lab) = Lab::new() else { return };
    lab.write("authorized_keys", &format!("cert-authority {}", lab.make_key("ca", "ed25519", "")));
    let user = succeed(Command::new("id").arg("-un"));
    succeed(lab.command("ssh-keygen").args(["-s", "ca", "-I", "id", "-n", user.trim(), "key.pub"]));
    lab.add(&leaf());
    assert_eq!(refusal(&lab, lab.run("leaf1")), None);
}

#[test]
fn an_old_server_is_reached_through_openssh() {
    let old = "KexAlgorithms diffie-hellman-group14-sha1";
    let Some(lab) = Lab::with([leaf().sshd(old)]) else { return };
    lab.configure(old);
    assert!(refusal(&lab, lab.run("leaf1")).unwrap().contains("--transport openssh"));
    assert_eq!(refusal(&lab, lab.run("leaf1 --transport openssh")), None);
}

#[test]
fn match_blocks_are_left_to_openssh_and_never_misread() {
    let Some(lab) = Lab::with([leaf()]) else { return };
    let port = lab.server("leaf1").port;
    let without_openssh = || {
        let mut run = lab.run("alias");
        run.env("PATH", lab.path("tools"))
            .env("USER", succeed(Command::new("id").arg("-un")).trim());
        refusal(&lab, run)
    };
    lab.configure(&format!("Host alias\n  Port {port}"));
    assert_eq!(without_openssh(), None);
    lab.configure(&format!("Match originalhost alias\n  Port {port}"));
    assert!(without_openssh().unwrap().contains("ssh_config:1: `Match` needs OpenSSH"));
    assert_eq!(refusal(&lab, lab.run("alias")), None);
}
