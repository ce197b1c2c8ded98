//! Colour, pipes and exit statuses.

use std::fs::File;

use crate::{BINARY, Desk, FAULTY, Ran, UNDECIDED, verbs};

const ESCAPE: char = '\x1b';

#[test]
fn the_exit_status_is_the_verdict() {
    let desk = Desk::with_samples();
    desk.write("faulty.log", FAULTY);
    desk.write("undecided.log", UNDECIDED);
    let cases = [
        ("samples/healthy", "healthy", 0),
        ("faulty.log", "fault", 1),
        ("undecided.log", "inconclusive", 3),
    ];
    for (path, verdict, status) in cases {
        desk.triage(&format!("replay {path}")).exits(status);
        let ran = desk.triage(&format!("replay {path} --format json")).exits(status);
        assert_eq!(ran.json()["verdict"], verdict);
    }
}

#[test]
fn demo_exits_0_though_it_shows_a_fault() {
    assert_eq!(Desk::new().triage("demo --format json").exits(0).json()["verdict"], "fault");
}

#[test]
fn misuse_exits_2() {
    let desk = Desk::with("a.log", FAULTY);
    desk.triage("").refuses(&["Usage:"]);
    desk.triage("reply a.log").refuses(&["reply", "replay"]);
    desk.triage("replay").refuses(&["PATH"]);
    desk.triage("replay a.log --format pdf").refuses(&["pdf", "json"]);
    desk.triage("replay a.log --limit pausd=0.1").refuses(&["pausd", "paused"]);
    desk.triage("explain roce-slwo").refuses(&["roce-slwo", "roce-slow"]);
}

#[test]
fn a_pipe_gets_the_result_and_no_colour_or_progress() {
    let desk = Desk::with("a.log", FAULTY);
    for arguments in ["replay a.log", "demo", "parse a.log", "explain", "rules test", "--help"] {
        let ran = desk.triage(arguments);
        assert!(!ran.stdout.is_empty() && !ran.stdout.contains([ESCAPE, '\r']), "{ran:?}");
        assert_eq!(ran.stderr, "", "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_colour_unless_it_declines() {
    let desk = Desk::with("a.log", FAULTY);
    for arguments in ["replay a.log", "--help"] {
        let coloured = |name: &str, value: &str| {
            let mut script = desk.command("script");
            script.args(["-qc", &format!("\"$BINARY\" {arguments}"), "/dev/null"]);
            // anstream takes `CI` for a terminal with colour, whatever `TERM` says.
            script.env("SHELL", "/bin/sh").env("BINARY", BINARY).env_remove("CI");
            let shown = Ran::of(script.env(name, value)).stdout;
            assert!(shown.contains("RoCE"), "{shown}");
            shown.contains(ESCAPE)
        };
        assert!(coloured("NO_COLOR", ""), "{arguments}");
        assert!(!coloured("NO_COLOR", "1"), "{arguments}");
        assert!(!coloured("TERM", "dumb"), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_status() {
    let desk = Desk::with("a.log", FAULTY);
    let cases = [
        ("replay a.log", 1),
        ("replay a.log --format json", 1),
        ("demo", 0),
        ("parse a.log", 0),
        ("script", 0),
        ("explain signatures", 0),
        ("rules lint", 0),
        ("generate bash", 0),
        ("--help", 0),
    ];
    for (arguments, status) in cases {
        let (_, closed) = std::io::pipe().unwrap();
        let ran = Ran::of(desk.command(BINARY).args(arguments.split(' ')).stdout(closed));
        assert_eq!((ran.status, &*ran.stderr), (Some(status), ""), "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_not_quiet() {
    let desk = Desk::with("a.log", FAULTY);
    for arguments in ["replay a.log", "replay a.log --format json", "parse a.log"] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        Ran::of(desk.command(BINARY).args(arguments.split(' ')).stdout(full))
            .refuses(&["cannot write"]);
    }
}

#[test]
fn standard_input_is_read_and_can_be_named() {
    let desk = Desk::with("paste", UNDECIDED.split_once('\n').unwrap().1);
    let paste = File::open(desk.0.path().join("paste")).unwrap();
    let arguments = "replay - --device -=gpu07 --format json".split(' ');
    let ran = Ran::of(desk.command(BINARY).args(arguments).stdin(paste)).exits(3);
    assert_eq!(ran.json()["inputs"][0]["device"], "gpu07");
}

#[test]
fn every_verb_has_a_summary_and_an_example_of_itself() {
    for verb in verbs() {
        let help = Desk::new().triage(&format!("{verb} --help")).exits(0).stdout;
        assert!(!help.starts_with("Usage:"), "`{verb}` has no summary");
        let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("roce-triage {verb}")), "`{verb}` has no example");
    }
}
