//! The QoS of EOS's running configuration. A port's own statement overrides its `service-profile`.

use crate::output::Output;
use crate::show::config::{Config, DscpMap, Stanza, Statement, set_of, small};
use crate::show::ports::Os;
use crate::{Entry, Field, Subject, Value};

/// The traffic class of each eight DSCP values, unless `qos map` says otherwise.
const DEFAULT_CLASSES: [u16; 8] = [1, 0, 2, 3, 4, 5, 6, 7];

pub fn trust(mode: &str) -> &'static str {
    match mode {
        "dscp" => "dscp",
        "cos" => "pcp",
        _ => "port",
    }
}

/// What the statements of a profile and of a port come to.
#[derive(Default, Clone)]
struct Qos<'c, 'a> {
    trust: Option<(&'static str, u32)>,
    pfc_on: Option<(bool, u32)>,
    no_drop: Option<(u64, u32)>,
    /// For each queue, its `random-detect` statement, and the profile that has it.
    curves: [Option<(&'c Statement<'a>, Option<&'a str>)>; 8],
    /// `tx-queue` or `uc-tx-queue`, which depends on the ASIC.
    queue_word: Option<(&'a str, u32)>,
}

impl<'c, 'a> Qos<'c, 'a> {
    fn add(&mut self, stanza: &'c Stanza<'a>, profile: Option<&'a str>) {
        let mut queue = None;
        for statement @ &Statement { ref words, line } in &stanza.body {
            match words[..] {
                ["qos", "trust", mode] => self.trust = Some((trust(mode), line)),
                ["no", "qos", "trust"] => self.trust = Some(("port", line)),
                ["priority-flow-control", "on"] | ["priority-flow-control", "mode", "on"] => {
                    self.pfc_on = Some((true, line))
                }
                ["no", "priority-flow-control"] => self.pfc_on = Some((false, line)),
                ["priority-flow-control", "priority", priority, kind]
                    if let Some(priority) = small(priority) =>
                {
                    let others = self.no_drop.map_or(0, |(set, _)| set) & !(1 << priority);
                    self.no_drop = Some((others | u64::from(kind == "no-drop") << priority, line));
                }
                [word @ ("tx-queue" | "uc-tx-queue"), number] => {
                    (queue, self.queue_word) = (small(number), Some((word, line)));
                }
                ["mc-tx-queue", ..] => queue = None,
                ["random-detect", "ecn" | "drop", "minimum-threshold", ..]
                    if let Some(queue) = queue =>
                {
                    self.curves[usize::from(queue)] = Some((statement, profile));
                }
                _ => {}
            }
        }
    }

    /// `whole_at` is the line to cite for what no statement sets, when that means the default.
    fn put(&self, out: &mut Output<'a, '_>, whole_at: Option<u32>) {
        self.trust
            .into_iter()
            .for_each(|(trust, line)| out.put_text(Field::Trust, "qos trust", trust, line));
        let pfc = match (self.pfc_on, self.no_drop) {
            (Some((false, line)), _) => Some((0, line)),
            (Some(_), Some(no_drop)) => Some(no_drop),
            _ => whole_at.map(|line| (0, line)),
        };
        if let Some((set, line)) = pfc {
            out.put(Field::PfcPriorities, "priority-flow-control", Value::Set(set), line);
        }
        if let Some((word, line)) = self.queue_word {
            out.put_text(Field::QueueName, "tx-queue", word, line);
        }
        for (queue, curve) in (0..).zip(self.curves) {
            let Some(line) = curve.map(|(statement, _)| statement.line).or(whole_at) else {
                continue;
            };
            let kind = curve.map(|(statement, _)| statement.words[1]);
            out.put_at(
                (Field::EcnEnabled, queue),
                "random-detect",
                Value::Flag(kind == Some("ecn")),
                line,
            );
            out.put_at(
                (Field::RedEnabled, queue),
                "random-detect",
                Value::Flag(kind == Some("drop")),
                line,
            );
            if let Some((statement, profile)) = curve {
                statement.put_thresholds(out, Some(queue));
                if let Some(name) = profile {
                    out.put_at(
                        (Field::EcnProfile, queue),
                        "service-profile",
                        Value::Text(name.into()),
                        line,
                    );
                }
            }
        }
    }
}

pub fn read<'a>(out: &mut Output<'a, '_>, config: &Config<'a>) {
    put_maps(out, config);
    let mut profiles = Vec::new();
    for (name, stanza) in config.named(&["qos", "profile"]) {
        let mut qos = Qos::default();
        qos.add(stanza, Some(name));
        out.about(Subject::Profile(name.into()));
        qos.put(out, None);
        profiles.push((name, qos));
    }
    let has = |start: &[&str]| config.stanzas.iter().any(|it| it.head.words.starts_with(start));
    let has_own_defaults = has(&["interface", "defaults"]) || has(&["switchport", "default"]);
    config.each_port(out, Os::Eos, |out, stanza| {
        let bound =
            stanza.find(&["service-profile"]).and_then(|(name, line)| Some((*name.first()?, line)));
        let profile = bound.and_then(|(name, _)| profiles.iter().find(|(own, _)| *own == name));
        let mut qos = profile.map(|(_, qos)| qos.clone()).unwrap_or_default();
        qos.add(stanza, None);
        if let Some((name, line)) = bound {
            out.put_text(Field::PfcProfile, "service-profile", name, line);
            if profile.is_none() {
                out.put_text(Field::EcnProfile, "service-profile", name, line);
            }
        }
        // A member takes from its port channel what it does not set itself.
        let is_settled =
            bound.is_some() == profile.is_some() && stanza.find(&["channel-group"]).is_none();
        let whole_at = (config.has_whole_stanzas && is_settled).then_some(stanza.head.line);
        let routed_at = stanza.find(&["no", "switchport"]).map(|(_, line)| line);
        if let Some(line) = whole_at.filter(|_| config.is_whole && !has_own_defaults) {
            qos.trust.get_or_insert(routed_at.map_or(("pcp", line), |line| ("dscp", line)));
            if let Some(line) = routed_at.filter(|_| stanza.find(&["mtu"]).is_none()) {
                out.put(Field::Mtu, "a routed port's default", Value::Count(1500), line);
            }
        }
        qos.put(out, whole_at);
        for (way, field) in [("receive", Field::LinkPauseRx), ("send", Field::LinkPauseTx)] {
            let stated =
                stanza.find(&["flowcontrol", way]).map(|(words, line)| (words == ["on"], line));
            if let Some((on, line)) = stated.or(whole_at.map(|line| (false, line))) {
                out.put(field, "flowcontrol", Value::Flag(on), line);
            }
        }
    });
}

fn put_maps(out: &mut Output, config: &Config) {
    let mut map = DscpMap::empty(Entry::TYPED);
    for (eighth, class) in (0..).zip(DEFAULT_CLASSES).filter(|_| config.is_whole) {
        map.assign(0xff << (8 * eighth), class, Entry::TYPED);
    }
    let mut watchdog = config.is_whole.then_some((false, Entry::TYPED));
    let mut is_mapped = config.is_whole;
    for &Statement { ref words, line } in config.stanzas.iter().map(|stanza| &stanza.head) {
        let (from, to) =
            words.split_at(words.iter().position(|&it| it == "to").unwrap_or(words.len()));
        match (from, to) {
            (["qos", "map", "dscp", values @ ..], [_, "traffic-class", class, ..]) => {
                set_of(values)
                    .zip(small(class))
                    .into_iter()
                    .for_each(|(set, class)| map.assign(set, class, line));
                is_mapped = true;
            }
            (
                ["qos", "map", "traffic-class", classes @ ..],
                [_, "tx-queue" | "uc-tx-queue", queue],
            ) => {
                for (class, queue) in classes.iter().filter_map(|it| small(it).zip(small(queue))) {
                    out.put_at(
                        (Field::ClassMap, class),
                        "qos map",
                        Value::Count(queue.into()),
                        line,
                    );
                }
            }
            (["priority-flow-control", "pause", "watchdog", "default", "timeout", ..], _) => {
                watchdog = Some((true, line))
            }
            _ => {}
        }
    }
    if is_mapped {
        map.put(out, "qos map dscp");
    }
    if let Some((on, line)) = watchdog {
        out.put(Field::WatchdogEnabled, "pause watchdog", Value::Flag(on), line);
    }
}
