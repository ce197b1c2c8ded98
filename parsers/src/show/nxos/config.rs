//! NX-OS's three kinds of policy: `qos` classifies, `network-qos` pauses, and `queuing` marks.

use crate::output::Output;
use crate::show::config::{Config, DscpMap, Stanza, Statement, set_of, small};
use crate::show::ports::Os;
use crate::{Entry, Field, Subject, Value};

/// A policy's classes, each as its `class` statement and those that follow it.
fn classes<'c, 'a>(policy: &'c Stanza<'a>) -> impl Iterator<Item = &'c [Statement<'a>]> {
    let is_class = |statement: &Statement| statement.words[0] == "class";
    policy.body.chunk_by(move |_, next| !is_class(next)).filter(move |class| is_class(&class[0]))
}

fn name<'a>(class: &[Statement<'a>]) -> &'a str {
    class[0].words[class[0].words.len() - 1]
}

/// The QoS group is the number that ends a class's name: `c-out-8q-q3`, `c-8q-nq-default`.
fn group(class: &[Statement]) -> Option<u16> {
    let name = name(class);
    if name.ends_with("default") { Some(0) } else { small(name.rsplit('q').next()?) }
}

/// The name of the policy of one kind that a stanza attaches, and its line.
fn attached<'a>(stanza: &Stanza<'a>, kind: &[&'static str]) -> Option<(&'a str, u32)> {
    let (words, line) = stanza.find(&[&["service-policy", "type"], kind].concat())?;
    Some((words.first()?, line))
}

/// Each lossless priority, its QoS group and its line, by the attached `network-qos` policy.
fn lossless(config: &Config, system: Option<&Stanza>) -> Option<Vec<(u16, u16, u32)>> {
    let (wanted, _) = attached(system?, &["network-qos"])?;
    let (_, policy) =
        config.named(&["policy-map", "type", "network-qos"]).find(|it| it.0 == wanted)?;
    let pause = |class: &[Statement]| {
        let pause = class.iter().find(|it| it.words[0] == "pause")?;
        let priority = pause.words.iter().skip_while(|&&word| word != "pfc-cos").nth(1)?;
        Some((small(priority)?, group(class)?, pause.line))
    };
    Some(classes(policy).filter_map(pause).collect())
}

pub fn read<'a>(out: &mut Output<'a, '_>, config: &Config<'a>) {
    let system = config.named(&["system"]).find(|(word, _)| *word == "qos").map(|(_, it)| it);
    let lossless = lossless(config, system);
    for &(priority, group, line) in lossless.iter().flatten() {
        out.put_at((Field::ClassMap, priority), "pause pfc-cos", Value::Count(group.into()), line);
    }
    if config.is_whole {
        // With no policy, all traffic is in group 0 and nothing is marked.
        out.put(Field::EcnEnabled, "no queuing policy", Value::Flag(false), Entry::TYPED);
        out.put_text(
            Field::Trust,
            "no qos policy",
            if system.and_then(|it| attached(it, &["qos"])).is_some() { "" } else { "port" },
            Entry::TYPED,
        );
    }
    system.into_iter().for_each(|system| put_policies(out, system));
    for (name, policy) in config.named(&["policy-map", "type", "queuing"]) {
        out.about(Subject::Profile(name.into()));
        queuing(out, policy, config.has_whole_stanzas);
    }
    for (name, policy) in config.named(&["policy-map", "type", "qos"]) {
        out.about(Subject::Profile(name.into()));
        classification(out, policy, config, lossless.as_deref().unwrap_or_default());
    }
    for (name, policy) in config.named(&["policy-map", "type", "network-qos"]) {
        out.about(Subject::Profile(name.into()));
        let sizes = policy.body.iter().filter(|it| it.words.len() == 2 && it.words[0] == "mtu");
        sizes.for_each(|it| out.other("mtu", it.words[1], it.line));
    }
    config.each_port(out, Os::Nxos, |out, stanza| {
        put_policies(out, stanza);
        // `auto`, the default, depends on the neighbour, so only the port's state can tell.
        let Some((&[mode, ..], line)) = stanza.find(&["priority-flow-control", "mode"]) else {
            return;
        };
        out.put_text(Field::PfcMode, "priority-flow-control mode", mode, line);
        let set = lossless.as_ref().map(|all| all.iter().fold(0, |set, it| set | 1 << it.0));
        if let Some(set) = if mode == "off" { Some(0) } else { set.filter(|_| mode == "on") } {
            out.put(Field::PfcPriorities, "priority-flow-control mode", Value::Set(set), line);
        }
    });
}

fn put_policies<'a>(out: &mut Output<'a, '_>, stanza: &Stanza<'a>) {
    for (kind, field) in
        [(["qos", "input"], Field::MappingProfile), (["queuing", "output"], Field::EcnProfile)]
    {
        attached(stanza, &kind)
            .into_iter()
            .for_each(|(name, line)| out.put_text(field, "service-policy", name, line));
    }
}

/// Without `ecn` at its end, `random-detect` drops.
fn queuing<'a>(out: &mut Output<'a, '_>, policy: &Stanza<'a>, is_whole: bool) {
    for queue in 0..8 {
        let class = classes(policy).find(|class| group(class) == Some(queue));
        let curve = class.and_then(|class| {
            class.iter().find(|it| {
                matches!(it.words[..], ["random-detect", "minimum-threshold", ..] | ["afd", ..])
            })
        });
        let line = curve.or(class.map(|class| &class[0])).unwrap_or(&policy.head).line;
        if let Some(class) = class {
            out.put_at(
                (Field::QueueName, queue),
                "class",
                Value::Text(name(class).into()),
                class[0].line,
            );
        }
        if curve.is_some() || is_whole {
            let marks = curve.map(|curve| curve.words.contains(&"ecn"));
            out.put_at(
                (Field::EcnEnabled, queue),
                "random-detect",
                Value::Flag(marks == Some(true)),
                line,
            );
            out.put_at(
                (Field::RedEnabled, queue),
                "random-detect",
                Value::Flag(marks == Some(false)),
                line,
            );
            curve.into_iter().for_each(|curve| curve.put_thresholds(out, Some(queue)));
        }
    }
}

/// Puts nothing unless every class is one of DSCP or CoS values that this output defines.
fn classification<'a>(
    out: &mut Output<'a, '_>,
    policy: &Stanza<'a>,
    config: &Config<'a>,
    lossless: &[(u16, u16, u32)],
) {
    let mut map = DscpMap::empty(policy.head.line);
    map.assign(u64::MAX, 0, policy.head.line);
    let mut trust = ("port", policy.head.line);
    // The first class that matches wins, so the last is applied first.
    for class in classes(policy).collect::<Vec<_>>().into_iter().rev() {
        let group = class
            .iter()
            .find_map(|it| small(it.words.strip_prefix(&["set", "qos-group"])?.first()?));
        let group = group.unwrap_or(0);
        let priority = lossless.iter().find(|it| it.1 == group).map_or(group, |it| it.0);
        if name(class) == "class-default" {
            map.assign(u64::MAX, priority, class[0].line);
            continue;
        }
        let Some((_, matches)) =
            config.named(&["class-map", "type", "qos"]).find(|it| it.0 == name(class))
        else {
            return;
        };
        for &Statement { ref words, line } in
            matches.body.iter().filter(|it| it.words[0] == "match")
        {
            match words[1..] {
                ["dscp", ref values @ ..] if let Some(values) = set_of(values) => {
                    map.assign(values, priority, line);
                    trust = ("dscp", line);
                }
                ["cos", ..] if trust.0 != "dscp" => trust = ("pcp", line),
                ["cos", ..] => {}
                _ => return,
            }
        }
        out.put_at(
            (Field::QueueName, priority),
            "class",
            Value::Text(name(class).into()),
            class[0].line,
        );
    }
    out.put_text(Field::Trust, "match", trust.0, trust.1);
    if trust.0 == "dscp" {
        map.put(out, "match dscp");
    }
}
