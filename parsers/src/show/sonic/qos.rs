//! The maps and the profiles that a port is bound to, and how `sonic-cli` shows them.

use std::borrow::Cow;

use super::config_db::metres;
use crate::output::Output;
use crate::show::config::{Config, DscpMap, Stanza, Statement, small};
use crate::show::ports::Os;
use crate::text::Line;
use crate::{Field, Subject, Value, number};

/// The WRED profile of each queue, which is empty for none, and its line.
pub type Bindings<'a> = [Option<(Cow<'a, str>, u32)>; 8];

/// `whole_at` is the line to cite for a queue that is not listed, when that means it has none.
pub fn put_bindings<'a>(out: &mut Output<'a, '_>, bindings: Bindings<'a>, whole_at: Option<u32>) {
    for (queue, bound) in (0..).zip(bindings) {
        if let Some((name, line)) = bound.or(whole_at.map(|line| ("".into(), line))) {
            out.put_at((Field::EcnProfile, queue), "wred_profile", Value::Text(name), line);
        }
    }
}

/// There is no setting for trust: a port classifies by the maps that it has.
pub fn put_maps<'a>(
    out: &mut Output<'a, '_>,
    dscp: Option<(Cow<'a, str>, u32)>,
    dot1p_at: Option<u32>,
    whole_at: Option<u32>,
) {
    let trust = match (&dscp, dot1p_at) {
        (Some((_, line)), _) => Some(("dscp", *line)),
        (None, Some(line)) => whole_at.map(|_| ("pcp", line)),
        (None, None) => whole_at.map(|line| ("port", line)),
    };
    trust.into_iter().for_each(|(trust, line)| out.put_text(Field::Trust, "trust", trust, line));
    dscp.into_iter()
        .for_each(|(name, line)| out.put_text(Field::MappingProfile, "dscp_to_tc_map", name, line));
}

/// `show qos map`: a heading and two columns for each map.
pub fn maps<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], _: Os) {
    out.recognise();
    for part in lines.chunk_by(|_, next| !next.text.contains("MAP:")) {
        let head = part[0];
        if head.text.contains("(No qos wred-policy") {
            out.about(Subject::Switch);
            out.put(Field::EcnEnabled, "no wred-policy", Value::Flag(false), head.number);
        }
        let Some((kind, name)) = head.pair(':') else { continue };
        out.about(Subject::Profile(name.into()));
        let rows = part.iter().filter_map(|line| {
            let (from, to) = line.pair(' ')?;
            Some((from.parse::<u16>().ok().filter(|&it| it < 64)?, small(to)?, line.number))
        });
        if kind == "DSCP-TC-MAP" {
            let mut map = DscpMap::empty(head.number);
            map.assign(if out.is_whole() { u64::MAX } else { 0 }, 0, head.number);
            rows.for_each(|(dscp, class, line)| map.assign(1 << dscp, class, line));
            map.put(out, "DSCP-TC-MAP");
        } else {
            let field = if kind == "TC-Q-MAP" { Field::ClassMap } else { Field::Other };
            rows.for_each(|(from, to, line)| {
                out.put_at((field, from), kind, Value::Count(to.into()), line)
            });
        }
    }
}

/// `show qos interface PORT`, with or without `queue`.
pub fn of_port<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], os: Os) {
    let port = out.argument(|command| os.typed_port(command));
    out.about_port(port.unwrap_or_default(), lines[0].number);
    let mut queue = None;
    for line in lines {
        let (Some((key, value)), at) = (line.pair(':'), line.number) else { continue };
        match (key, queue) {
            ("dscp-tc-map", _) => put_maps(out, Some((value.into(), at)), None, None),
            ("tc-queue-map", _) => out.put_text(Field::QueueProfile, key, value, at),
            ("pfc-priority", _) => {
                let set = if value.is_empty() { Some(0) } else { number::set(value) };
                out.put_expected(Field::PfcPriorities, key, set.map(Value::Set), at);
            }
            ("WRED profile", Some(queue)) => {
                out.put_at((Field::EcnProfile, queue), key, Value::Text(value.into()), at)
            }
            _ if key.starts_with("interface queue") => {
                queue = key.split_ascii_whitespace().find_map(small)
            }
            _ => out.keep(key, value, at),
        }
    }
}

/// `show running-configuration`, of the switch or of one port.
pub fn read_config<'a>(out: &mut Output<'a, '_>, config: &Config<'a>) {
    for (name, stanza) in config.named(&["qos", "wred-policy"]) {
        out.about(Subject::Profile(name.into()));
        stanza
            .body
            .iter()
            .filter(|it| it.words[0] == "green")
            .for_each(|it| it.put_thresholds(out, None));
        let marks = stanza.find(&["ecn"]).map(|(words, line)| (words != ["none"], line));
        if let Some((marks, line)) =
            marks.or(config.has_whole_stanzas.then_some((false, stanza.head.line)))
        {
            out.put(Field::EcnEnabled, "ecn", Value::Flag(marks), line);
        }
    }
    for (name, stanza) in config.named(&["qos", "map", "dscp-tc"]) {
        out.about(Subject::Profile(name.into()));
        let mut map = DscpMap::empty(stanza.head.line);
        for Statement { words, line } in &stanza.body {
            if let ["dscp", values, "traffic-class", class] = words[..]
                && let Some((values, class)) = number::set(values).zip(small(class))
            {
                map.assign(values, class, *line);
            }
        }
        map.put(out, "dscp-tc");
    }
    config.each_port(out, Os::Enterprise, |out, stanza| {
        let is_bond = stanza.head.words.iter().any(|word| word.starts_with("PortChannel"));
        port_config(
            out,
            stanza,
            (config.has_whole_stanzas && !is_bond).then_some(stanza.head.line),
        );
    });
}

fn port_config<'a>(out: &mut Output<'a, '_>, stanza: &Stanza<'a>, whole_at: Option<u32>) {
    let (mut bindings, mut pfc) = (Bindings::default(), whole_at.map(|line| (0, line)));
    let mut watchdog = whole_at.map(|line| (false, line));
    for &Statement { ref words, line } in &stanza.body {
        match words[..] {
            ["queue", queue, "wred-policy", name] if let Some(queue) = small(queue) => {
                bindings[usize::from(queue)] = Some((name.into(), line));
            }
            ["priority-flow-control", "priority", priority]
                if let Some(priority) = small(priority) =>
            {
                let (set, first) = pfc.filter(|&(set, _)| set != 0).unwrap_or((0, line));
                pfc = Some((set | 1 << priority, first));
            }
            ["priority-flow-control", "watchdog", "on", ..] => watchdog = Some((true, line)),
            ["qos-map", "tc-queue", name] => {
                out.put_text(Field::QueueProfile, "tc-queue", name, line)
            }
            ["cable-length", length] => {
                out.put_expected(Field::CableLength, "cable-length", metres(length), line)
            }
            _ => {}
        }
    }
    let dscp = stanza
        .find(&["qos-map", "dscp-tc"])
        .and_then(|(name, line)| Some(((*name.first()?).into(), line)));
    put_maps(out, dscp, stanza.find(&["qos-map", "dot1p-tc"]).map(|it| it.1), whole_at);
    put_bindings(out, bindings, whole_at);
    if let Some((set, line)) = pfc {
        out.put(Field::PfcPriorities, "priority-flow-control", Value::Set(set), line);
    }
    if let Some((on, line)) = watchdog {
        out.put(Field::WatchdogEnabled, "watchdog", Value::Flag(on), line);
    }
}
