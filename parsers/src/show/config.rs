//! A running configuration, cut into stanzas for each system's own reader.

use super::ports::Os;
use super::{eos, nxos, sonic};
use crate::command::Command;
use crate::output::Output;
use crate::text::Line;
use crate::{Field, Subject, Value, number};

/// One line, as words.
pub struct Statement<'a> {
    pub words: Vec<&'a str>,
    pub line: u32,
}

/// A statement of the top level, and those under it.
pub struct Stanza<'a> {
    pub head: Statement<'a>,
    pub body: Vec<Statement<'a>>,
}

pub struct Config<'a> {
    pub stanzas: Vec<Stanza<'a>>,
    /// Nothing was cut or filtered, so a stanza that lacks a statement has the default.
    pub has_whole_stanzas: bool,
    /// It holds all the QoS settings of the switch.
    pub is_whole: bool,
}

/// What only one system's configuration holds.
const MARKS: [(Os, &[&str]); 3] = [
    (
        Os::Eos,
        &[
            "! Command:",
            "! device:",
            "qos profile ",
            "service-profile ",
            "tx-queue ",
            "qos trust ",
            " no-drop",
        ],
    ),
    (
        Os::Enterprise,
        &[
            "wred-policy ",
            "qos-map ",
            "qos map dscp-tc ",
            "scheduler-policy ",
            "interface Eth1/",
            "interface PortChannel",
        ],
    ),
    (
        Os::Nxos,
        &[
            "!Command:",
            "policy-map type ",
            "class-map type ",
            "system qos",
            "priority-flow-control mode ",
        ],
    ),
];

pub fn system(lines: &[Line]) -> Option<Os> {
    let holds = |mark: &&str| lines.iter().any(|line| line.text.contains(mark));
    let by_mark = MARKS.iter().find(|(_, marks)| marks.iter().any(holds)).map(|&(os, _)| os);
    by_mark.or_else(|| match lines.get(1)?.indent() {
        1 if lines[0].text.starts_with("interface Ethernet") => Some(Os::Enterprise),
        2 => Some(Os::Nxos),
        3 => Some(Os::Eos),
        _ => None,
    })
}

pub fn read<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], os: Os) {
    let of_all = |command: &Command| {
        let mut words = command.operands();
        let is_config = words.next().is_some_and(|word| word.starts_with("run"));
        (is_config && words.all(|word| matches!(&**word, "all" | "sanitized" | "ipqos")))
            .then_some(())
    };
    let has_whole_stanzas = out.is_whole();
    let is_whole = has_whole_stanzas && out.argument(of_all).is_some();
    let config = Config { stanzas: stanzas(lines), has_whole_stanzas, is_whole };
    out.about(Subject::Switch);
    out.recognise();
    for line in out.lines().take_while(|line| line.number <= lines[lines.len() - 1].number) {
        if let Some(("hostname" | "switchname", name)) = line.text.split_once(' ') {
            out.put_text(Field::Hostname, "hostname", name.trim_ascii(), line.number);
        }
    }
    match os {
        Os::Eos => eos::config::read(out, &config),
        Os::Nxos => nxos::config::read(out, &config),
        _ => sonic::qos::read_config(out, &config),
    }
}

fn stanzas<'a>(lines: &[Line<'a>]) -> Vec<Stanza<'a>> {
    // Mail may have taken the indentation away.
    let is_flat = lines.iter().all(|line| line.indent() == 0);
    let mut stanzas: Vec<Stanza> = Vec::new();
    for line in lines.iter().filter(|line| !line.trimmed().starts_with(['!', '['])) {
        let statement =
            Statement { words: line.text.split_ascii_whitespace().collect(), line: line.number };
        let is_head = match statement.words[..] {
            ["policy-map" | "class-map", ..] => true,
            ["interface" | "system" | "router" | "end", ..]
            | ["qos", "profile" | "map" | "wred-policy", ..] => line.indent() == 0,
            _ => line.indent() == 0 && !is_flat,
        };
        match stanzas.last_mut().filter(|_| !is_head) {
            Some(stanza) => stanza.body.push(statement),
            None => stanzas.push(Stanza { head: statement, body: Vec::new() }),
        }
    }
    stanzas
}

impl<'a> Config<'a> {
    /// The stanzas whose first words are these, each with the word that follows.
    pub fn named<'c>(
        &'c self,
        start: &'c [&'static str],
    ) -> impl Iterator<Item = (&'a str, &'c Stanza<'a>)> {
        self.stanzas.iter().filter_map(move |stanza| {
            Some((*stanza.head.words.strip_prefix(start)?.last()?, stanza))
        })
    }

    /// Starts a record for each port and bond, puts its MTU and its bond, and hands it to `read`.
    pub fn each_port(
        &self,
        out: &mut Output<'a, '_>,
        os: Os,
        mut read: impl FnMut(&mut Output<'a, '_>, &Stanza<'a>),
    ) {
        for (name, stanza) in self.named(&["interface"]) {
            let is_switched = |name: &str| name.starts_with(['E', 'P', 'p']) && !name.contains('.');
            let Some(port) = os.port(name).filter(|name| is_switched(name)) else { continue };
            out.about_port(port, stanza.head.line);
            for Statement { words, line } in &stanza.body {
                match words[..] {
                    ["mtu", size] => out.put_count(Field::Mtu, "mtu", size, *line),
                    ["shutdown"] => out.put(Field::LinkUp, "shutdown", Value::Flag(false), *line),
                    ["channel-group", number, ..] => {
                        let stem = if os == Os::Enterprise { "PortChannel" } else { "po" };
                        let bond = os.bond(&format!("{stem}{number}")).map(|it| it.into_owned());
                        out.put_text(Field::Bond, "channel-group", bond.unwrap_or_default(), *line);
                    }
                    _ => {}
                }
            }
            read(out, stanza);
        }
    }
}

impl<'a> Stanza<'a> {
    /// The words after these in the last statement that starts so, and its line.
    pub fn find(&self, start: &[&'static str]) -> Option<(&[&'a str], u32)> {
        self.body.iter().rev().find_map(|it| Some((it.words.strip_prefix(start)?, it.line)))
    }
}

impl Statement<'_> {
    /// Puts the thresholds and the probability of a `random-detect` or `green` statement. Segments,
    /// packets and times depend on the ASIC, so only sizes in bytes are taken.
    pub fn put_thresholds(&self, out: &mut Output, class: Option<u16>) {
        for (at, &word) in self.words.iter().enumerate() {
            let (field, label) = match word {
                "minimum-threshold" => (Field::EcnMin, "minimum-threshold"),
                "maximum-threshold" => (Field::EcnMax, "maximum-threshold"),
                "max-mark-probability" | "drop-probability" => {
                    (Field::EcnProbability, "probability")
                }
                _ => continue,
            };
            let scale = match self.words.get(at + 2).copied() {
                _ if field == Field::EcnProbability => 1,
                Some("bytes") => 1,
                Some("kbytes" | "maximum-threshold" | "drop-probability") => 1000,
                Some("mbytes") => 1_000_000,
                _ => continue,
            };
            let count = self.words.get(at + 1).and_then(|it| number::count(it)?.checked_mul(scale));
            if let Some(count) = count {
                let entry = crate::Entry::new(field, label, Value::Count(count), self.line);
                out.add(crate::Entry { index: class, ..entry });
            }
        }
    }
}

/// The DSCP values of each priority.
pub struct DscpMap([(u64, u32); 8]);

impl DscpMap {
    /// With no value in it, each priority citing this line.
    pub fn empty(line: u32) -> Self {
        Self([(0, line); 8])
    }

    /// Moves the values to a priority. The line that a reader looks for is RoCE's, or the CNPs'.
    pub fn assign(&mut self, values: u64, priority: u16, line: u32) {
        const USUAL: u64 = 1 << 26 | 1 << 48;
        self.0.iter_mut().for_each(|(set, _)| *set &= !values);
        if let Some((set, cited)) = self.0.get_mut(usize::from(priority)) {
            if *set == 0 || values & 1 << 26 != 0 || values & USUAL != 0 && *set & USUAL == 0 {
                *cited = line;
            }
            *set |= values;
        }
    }

    /// Every priority is put, so that a later reading replaces all of an earlier one.
    pub fn put(&self, out: &mut Output, label: &'static str) {
        for (priority, &(set, line)) in (0..).zip(&self.0) {
            out.put_at((Field::DscpMap, priority), label, Value::Set(set), line);
        }
    }
}

/// The numbers in words such as `24`, `26,28` and `40-47`.
pub fn set_of(words: &[&str]) -> Option<u64> {
    words.iter().try_fold(0, |set, word| Some(set | number::set(word)?))
}

pub fn small(word: &str) -> Option<u16> {
    word.parse().ok().filter(|&number| number < 8)
}
