//! Commands over one login, on both transports.

use std::sync::Arc;
use std::time::Duration;

use roce_triage::capture::Outcome;
use roce_triage::collect::allow::{Policy, ReadOnly};
use roce_triage::collect::ssh::{Client, Connection, Event, Limits, SshArgs, Transport};

use crate::lab::{BINARY, Device, Lab};

const LONG: Duration = Duration::from_secs(120);

struct Anything;

impl Policy for Anything {
    fn allows(&self, _: &str) -> bool {
        true
    }

    fn allows_upload(&self, _: &str) -> bool {
        true
    }
}

/// Runs the check on each transport, directly and behind a jump host.
fn on_each(check: impl Fn(&Lab, &Connection)) {
    let routes = [(Transport::Builtin, None), (Transport::Builtin, Some("jump"))];
    for (transport, jump) in routes.into_iter().chain([(Transport::Openssh, None)]) {
        let Some(lab) = Lab::with([Device::host("gpu"), Device::host("jump")]) else { return };
        let (ssh_config, jump) = (Some(lab.path("ssh_config")), jump.map(str::to_owned));
        let args = SshArgs { ssh_config, transport, jump, ..SshArgs::default() };
        eprintln!("{transport:?} through {:?}", args.jump);
        let client = Client::new(&args).unwrap().with_helper(BINARY.into());
        check(&lab, &client.connect(&"gpu".parse().unwrap(), Arc::new(Anything)).unwrap());
        assert_eq!(lab.server("gpu").connections(), 1);
    }
}

fn patient() -> Limits {
    Limits { deadline: LONG, ..Limits::default() }
}

#[test]
fn status_and_both_streams_come_back() {
    on_each(|_, connection| {
        let ran = connection.run("echo out; echo err >&2; exit 3", &patient());
        assert_eq!((ran.output.as_str(), ran.outcome), ("out\nerr\n", Outcome::Exit(3)));
        let json = connection.run("echo 'locale warning' >&2; echo '{}'", &patient());
        assert_eq!(json.output, "{}\n");
        // More than MaxSessions, so each channel must really have closed.
        assert!((0..15).all(|_| connection.run("true", &patient()).succeeded()));
    });
}

#[test]
fn a_flood_on_standard_error_does_not_stall_the_output() {
    on_each(|_, connection| {
        let ran = connection.run("yes | head -c 5000000 >&2; echo done", &patient());
        assert!(ran.succeeded() && ran.output.starts_with("done\n"), "{:?}", ran.outcome);
        assert_eq!(ran.output.len(), 5_000_005);
    });
}

#[test]
fn a_killed_command_is_not_a_success() {
    on_each(|_, connection| {
        let outcome = connection.run("kill -9 $$", &patient()).outcome;
        assert!(matches!(&outcome, Outcome::Failed(why) if why.contains("killed")), "{outcome:?}");
    });
}

#[test]
fn trickling_and_endless_output_meet_their_limits_and_the_login_survives() {
    on_each(|_, connection| {
        let brief = Limits { deadline: Duration::from_secs(1), ..Limits::default() };
        let ran = connection.run("while echo tick; do sleep 0.1; done", &brief);
        assert_eq!(ran.outcome, Outcome::Failed("did not finish within 1s".into()));
        let ran = connection.run("yes", &Limits { max_bytes: 100_000, ..patient() });
        assert_eq!(ran.outcome, Outcome::Failed("printed more than 100000 bytes".into()));
        assert_eq!(ran.output.len(), 100_000);
        assert_eq!(connection.run("echo alive", &patient()).output, "alive\n");
    });
}

#[test]
fn a_running_command_streams_and_holds_up_no_other() {
    on_each(|_, connection| {
        let mut process =
            connection.start("echo ready; read -r word; echo got $word; cat").unwrap();
        assert_eq!(process.next_line(LONG), Some(Event::Stdout(b"ready\n".into())));
        assert!(connection.run("true", &patient()).succeeded());
        process.write(b"go\n");
        assert_eq!(process.next_line(LONG), Some(Event::Stdout(b"got go\n".into())));
        process.close_stdin();
        assert_eq!(process.next_line(LONG), Some(Event::Ended(Outcome::Exit(0))));
    });
}

#[test]
fn an_upload_arrives_whole_and_replaces_nothing() {
    on_each(|lab, connection| {
        let content: Vec<u8> = (0..6_000_000u32).map(|n| (n % 251) as u8).collect();
        let path = lab.path("it's a file");
        connection.upload(&content, path.to_str().unwrap(), &patient()).unwrap();
        assert!(connection.upload(&content, path.to_str().unwrap(), &patient()).is_err());
        assert!(std::fs::read(path).unwrap() == content);
        assert!(connection.run("true", &patient()).succeeded());
    });
}

#[test]
fn what_the_policy_refuses_never_reaches_the_server() {
    on_each(|lab, connection| {
        let connection = connection.with_policy(Arc::new(ReadOnly));
        assert!(!connection.run("nv config apply", &patient()).succeeded());
        assert!(connection.upload(b"x", lab.path("x").to_str().unwrap(), &patient()).is_err());
        assert!(connection.run("date", &patient()).succeeded());
        assert_eq!(lab.commands("gpu"), ["date"]);
    });
}

#[test]
fn a_dropped_connection_fails_the_command_and_brings_no_second_login() {
    on_each(|_, connection| {
        // The parent is this login's own sshd.
        for command in ["kill -9 $PPID; sleep 1", "true"] {
            let outcome = connection.run(command, &patient()).outcome;
            assert!(
                matches!(&outcome, Outcome::Failed(why) if why.contains("lost")),
                "{outcome:?}"
            );
        }
    });
}
