//! Bare commands, for a person to paste into a terminal.

use std::time::Duration;

use super::Args;
use crate::collect::script::comment;
use crate::collect::{Interface, Plan};
use crate::platform::{DeviceKind, Names};
use crate::report::{Report, Request, Verdict, requests};
use crate::rules::Rules;

const DEVICES_NAMED: usize = 24;

/// The playbooks' first request. With ports named, or with no such request, every step's reads.
pub fn of_kind(args: &Args, rules: &Rules, plan: &Plan, kind: DeviceKind) -> String {
    let platform = plan.platforms.assumed(kind);
    let playbooks = || args.plan.playbook.iter().filter_map(|id| rules.playbook(id));
    let is_short = args.port.is_empty()
        && !plan.all_ports
        && plan.job_pids.is_empty()
        && playbooks().all(|playbook| !playbook.ask.reads(kind).is_empty());
    let ids: Vec<&str> = match is_short {
        true => playbooks().flat_map(|it| it.ask.reads(kind)).map(String::as_str).collect(),
        false => plan.reads_of(platform).into_iter().map(|(id, _)| id).collect(),
    };
    let mut units: Vec<Names> = args.port.iter().map(Interface::names).collect();
    units.extend(units.is_empty().then(Names::default));
    let mut commands = Vec::new();
    for (id, names) in ids.into_iter().flat_map(|id| units.iter().map(move |names| (id, names))) {
        let spellings = platform.runnable(id, args.release.as_deref(), names, plan.pid_on(&[]));
        let best = spellings.into_iter().take(1).flat_map(|spelling| spelling.commands);
        commands.extend(best.map(|command| (command, platform.is_counter(id))));
    }
    let mut request = Request::on(crate::explain::terminal(platform));
    commands.iter().for_each(|(command, twice)| request.add(command, *twice));
    block(&format!("On {} ({})", kind.plural(), platform.name), &request, args.plan.window)
}

/// The next request of a ticket.
pub fn missing(mut report: Report, kinds: &[DeviceKind], window: Duration) -> String {
    let is_open_elsewhere = !report.missing.is_empty();
    let kind = |on_switch| if on_switch { DeviceKind::Switch } else { DeviceKind::Host };
    report.missing.retain(|missing| kinds.contains(&kind(missing.on_switch)));
    let list = |request: &Request| {
        let heading = format!("On {}, {}", request.place(DEVICES_NAMED), request.why.join(", "));
        block(&heading, request, window)
    };
    let lists: Vec<_> = requests(&report.missing).iter().map(list).collect();
    match report.verdict {
        _ if !lists.is_empty() => lists.join("\n"),
        _ if is_open_elsewhere => comment("What is open is on the other kind of device."),
        _ if report.lacks_cause() => comment(
            "The cause is not known, and no command is left that this tool could read. \
             `roce-triage replay` says what stands in the way.",
        ),
        Verdict::Healthy => comment("Nothing is open: this window was healthy."),
        _ => comment("Nothing is open: the cause is known."),
    }
}

fn block(heading: &str, request: &Request, window: Duration) -> String {
    let hint = request.sudo_hint().map(comment).unwrap_or_default();
    let in_its_cli = |line: &str| request.terminal.comment(line.trim_start_matches("# ")) + "\n";
    let heading: String = comment(heading).lines().map(in_its_cli).collect();
    format!("{heading}{hint}{}\n", request.pasted(window).join("\n"))
}
