//! Typed commands that change a device, so that no delta is taken across them.

use crate::command::Command;
use crate::output::Passage;
use crate::{Entry, Field, Parsed, Record, Status, Subject, Value};

/// Adds a [`Field::Disturbed`] entry before the outputs or after them, as the commands were ordered.
pub fn note<'a>(
    commands: &[Command<'a>],
    first_read: Option<&Command<'a>>,
    block: Passage<'a>,
    found: &mut Vec<Parsed<'a>>,
) {
    let Some(at) = commands.iter().position(disturbs) else { return };
    if commands.len() == 1 && found.iter().any(|parsed| parsed.status == Status::DeviceError) {
        return;
    }
    let read_first = first_read.is_some_and(|read| commands[..at].contains(read));
    let last_line = || block.first_line + block.text.lines().count().saturating_sub(1) as u32;
    let line = if read_first { last_line() } else { block.first_line };
    let action = &commands[at];
    let entry = |field| Entry::new(field, action.program.clone(), Value::Flag(true), Entry::TYPED);
    let mut entries = vec![entry(Field::Disturbed)];
    if commands.iter().filter(|command| disturbs(command)).all(only_clears) {
        entries.push(entry(Field::OnlyCleared));
    }
    let record = Record { device: action.remote.clone(), subject: Subject::Device, entries };
    let parsed =
        Parsed { view: "action", status: Status::Read, line, message: None, records: vec![record] };
    found.insert(if read_first { found.len() } else { 0 }, parsed);
}

/// Of a command that disturbs.
fn only_clears(command: &Command) -> bool {
    command.is(&["reboot", "shutdown", "cl-netstat", "perfquery", "sonic-clear", "clear", "reload"])
        || command.has(&["action", "clear", "reboot", "--pc"])
}

fn disturbs(command: &Command) -> bool {
    if command.writes_to.as_ref().is_some_and(|path| path.starts_with("/sys/")) {
        return true;
    }
    let word = |nth: usize, full: &str| {
        command.operands().nth(nth).is_some_and(|typed| full.starts_with(typed.as_ref()))
    };
    match command.program.as_ref() {
        "reboot" | "shutdown" | "ifreload" | "ifup" | "ifdown" | "rmmod" => true,
        "sonic-clear" | "clear" | "reload" | "configure" | "conf" => true,
        "config" => !word(0, "save") && !word(0, "checkpoint"),
        "ecnconfig" => command.has(&["on", "off", "-gmin", "-gmax", "-gdrop"]),
        "sonic-db-cli" => command.has(&["hset", "HSET", "hdel", "HDEL"]),
        "pfcwd" => command.has(&["start", "start_default", "stop"]),
        "nv" => {
            word(0, "action") && (word(1, "clear") || word(1, "reboot"))
                || word(0, "config") && word(1, "apply") && !command.has(&["--confirm-status"])
        }
        "net" => word(0, "commit") || word(0, "clear"),
        "cl-netstat" => command.has(&["-c", "--clear"]),
        "systemctl" | "service" => {
            command.has(&["reboot"])
                || command.has(&["restart", "reload"])
                    && ["switchd", "networking", "openibd"]
                        .iter()
                        .any(|unit| command.args.iter().any(|arg| arg.starts_with(unit)))
        }
        "openibd" => command.has(&["restart", "stop", "start"]),
        "netplan" => command.has(&["apply"]),
        "modprobe" => command.has(&["-r"]),
        "mlxfwreset" | "mstfwreset" => command.has(&["r", "reset"]),
        "mlxreg" | "mstreg" => command.has(&["--set", "-s"]),
        "mlxlink" | "mstlink" => command.has(&["--pc", "--port_state", "-a", "--speeds", "--fec"]),
        "mlnx_qos" => command.args.iter().any(|arg| {
            let reads = ["-i", "--interface", "-a", "-h", "--help"];
            arg.starts_with('-') && !reads.iter().any(|read| arg.starts_with(read))
        }),
        "ethtool" => command.has(&[
            "-A",
            "--pause",
            "-s",
            "--change",
            "-G",
            "-L",
            "-r",
            "--set-fec",
            "--reset",
        ]),
        "dcb" => command.has(&["set", "add", "del", "replace", "flush"]),
        "ip" => word(0, "link") && command.has(&["set"]),
        "ifconfig" => command.has(&["mtu", "up", "down"]),
        "cma_roce_tos" => command.has(&["-t"]),
        "perfquery" => command.has(&["-R", "-r", "--Reset_only", "--reset_after_read"]),
        _ => false,
    }
}
