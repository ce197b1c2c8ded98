//! Sorts the output of `pdsh`, `clush`, `pssh`, Ansible and loops by the host that printed it.

use std::borrow::Cow;
use std::collections::HashMap;

use super::allowance::Allowance;
use super::nodeset;
use crate::capture::{Outcome, names};

pub(super) type Line<'a> = (u32, &'a str);

/// What some hosts printed. `hosts` is empty for lines that came before any heading.
pub(super) struct Share<'a> {
    pub hosts: Vec<String>,
    pub line: u32,
    pub outcome: Outcome,
    pub lines: Vec<(u32, Cow<'a, str>)>,
}

impl Share<'_> {
    fn new(hosts: Vec<String>, line: u32) -> Self {
        Self { hosts, line, outcome: Outcome::Unknown, lines: Vec::new() }
    }
}

/// What the command line says of the output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expect {
    Nothing,
    Hosts,
    /// A shell loop, which may echo each host's name.
    EchoedNames,
}

pub(super) fn shares<'a>(
    lines: &[Line<'a>],
    expect: Expect,
    allowance: &mut Allowance,
) -> Option<Vec<Share<'a>>> {
    under_headings(lines, expect, allowance).or_else(|| by_prefix(lines, expect))
}

/// `gpu01: text`, with the hosts' lines in any order.
fn by_prefix<'a>(lines: &[Line<'a>], expect: Expect) -> Option<Vec<Share<'a>>> {
    let plausible = if expect == Expect::Hosts { names::is_valid } else { names::is_numbered };
    let mut shares = vec![Share::new(Vec::new(), lines.first()?.0)];
    let mut index = HashMap::new();
    for &(number, line) in lines.iter().filter(|(_, line)| !line.trim().is_empty()) {
        let prefixed = line.split_once(": ").or_else(|| Some((line.strip_suffix(':')?, "")));
        let (at, text) = match prefixed.filter(|(host, _)| plausible(host) && *host != "clush") {
            Some((host, text)) => {
                let at = *index.entry(host).or_insert_with(|| {
                    shares.push(Share::new(vec![host.to_owned()], number));
                    shares.len() - 1
                });
                (at, text)
            }
            None => (0, line),
        };
        shares[at].lines.push((number, text.into()));
    }
    let prefixed: usize = shares[1..].iter().map(|share| share.lines.len()).sum();
    let evident = index.keys().all(|host| names::is_evident(host)) || prefixed >= 3 * index.len();
    let unprompted = index.len() >= 2 && evident && prefixed >= 2 * shares[0].lines.len();
    (unprompted || expect == Expect::Hosts && prefixed > 0).then_some(shares)
}

fn under_headings<'a>(
    mut lines: &[Line<'a>],
    expect: Expect,
    allowance: &mut Allowance,
) -> Option<Vec<Share<'a>>> {
    let mut shares = vec![Share::new(Vec::new(), lines.first()?.0)];
    while let [(number, line), rest @ ..] = lines {
        if let Some(hosts) = ruled_heading(lines, expect, allowance) {
            shares.push(Share::new(hosts, *number));
            lines = &lines[3..];
            continue;
        }
        lines = rest;
        if let Some(mut share) = ansible(*number, line).or_else(|| named(*number, line, expect)) {
            if line.trim_end().ends_with('{') {
                let end = rest.iter().position(|(_, line)| !line.starts_with(' '));
                let (result, after) = rest.split_at(end.unwrap_or(rest.len()));
                share.lines = json_output(result);
                lines = after.get(1..).unwrap_or_default();
                shares.extend([share, Share::new(Vec::new(), *number)]);
            } else {
                shares.push(share);
            }
        } else {
            shares.last_mut()?.lines.push((*number, Cow::Borrowed(*line)));
        }
    }
    (shares.len() > 1).then_some(shares)
}

/// The hosts between two rules of 15 or 16 dashes.
fn ruled_heading(
    lines: &[Line<'_>],
    expect: Expect,
    allowance: &mut Allowance,
) -> Option<Vec<String>> {
    let is_rule = |line: &str| ["---------------", "----------------"].contains(&line.trim_end());
    let [(_, above), (_, heading), (_, below), ..] = lines else { return None };
    if !is_rule(above) || !is_rule(below) {
        return None;
    }
    let hosts = nodeset::expand(heading.split(" (").next()?.trim(), allowance)?;
    (expect == Expect::Hosts || hosts.iter().all(|host| names::is_numbered(host))).then_some(hosts)
}

/// `gpu01 | CHANGED | rc=0 >>`, its one-line form, and a playbook's `ok: [gpu01] => {`.
fn ansible(number: u32, line: &str) -> Option<Share<'static>> {
    let task = ["ok: [", "changed: [", "fatal: ["].iter().find_map(|word| line.strip_prefix(word));
    let (host, rest) = match task {
        Some(rest) => rest.split_once(']').filter(|(_, rest)| rest.trim_end().ends_with("=> {"))?,
        None => line.split_once(" | ").filter(|(_, rest)| {
            ["CHANGED", "SUCCESS", "FAILED", "UNREACHABLE"].iter().any(|s| rest.starts_with(s))
        })?,
    };
    let mut share = Share::new(vec![names::is_valid(host).then(|| host.to_owned())?], number);
    let status = rest.split_once("rc=").and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
    share.outcome = status.map_or(Outcome::Unknown, Outcome::Exit);
    if rest.contains("UNREACHABLE") {
        share.outcome = Outcome::Failed("Ansible could not reach it".to_owned());
    }
    if let Some((_, output)) = rest.split_once("(stdout) ") {
        share.lines = output.split("\\n").map(|line| (number, line.to_owned().into())).collect();
    }
    Some(share)
}

/// `pssh`'s `[1] 02:10:00 [SUCCESS] gpu01`, or a name that a loop echoed.
fn named(number: u32, line: &str, expect: Expect) -> Option<Share<'static>> {
    let status = line.split_once(" [SUCCESS] ").or_else(|| line.split_once(" [FAILURE] "));
    let host = match status.filter(|_| line.starts_with('[')) {
        Some((_, rest)) => rest.split([' ', ':']).next()?.rsplit('@').next()?,
        None if expect == Expect::EchoedNames => Some(line)
            .map(|line| line.trim_matches(['=', '-', '#', '*', ':', '[', ']', ' ']))
            .filter(|word| names::is_numbered(word))?,
        None => return None,
    };
    names::is_valid(host).then(|| Share::new(vec![host.to_owned()], number))
}

/// The command's output within a result that Ansible printed as indented JSON.
fn json_output(result: &[Line<'_>]) -> Vec<(u32, Cow<'static, str>)> {
    let string =
        |text: &str| serde_json::from_str::<String>(text.trim().trim_end_matches(',')).ok();
    let value_of = |keys: [&str; 2]| {
        result.iter().enumerate().find_map(|(at, (number, line))| {
            let (key, value) = line.split_once("\": ")?;
            keys.iter().any(|name| key.ends_with(name)).then_some((at, *number, value))
        })
    };
    let found = value_of(["stdout_lines", "stdout_lines"]).or_else(|| value_of(["stdout", "msg"]));
    let Some((at, number, value)) = found else { return Vec::new() };
    match string(value) {
        Some(text) => text.lines().map(|line| (number, printable(line))).collect(),
        None => {
            let items = result[at + 1..].iter();
            items.map_while(|(number, line)| Some((*number, printable(&string(line)?)))).collect()
        }
    }
}

fn printable(line: &str) -> Cow<'static, str> {
    line.replace(|c: char| c.is_control() && c != '\t', " ").into()
}
