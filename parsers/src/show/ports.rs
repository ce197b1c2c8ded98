//! The systems, and their many spellings of one port.

use std::borrow::Cow;

use crate::command::Command;
use crate::output::Output;
use crate::text::{Line, first_word};
use crate::{Entry, Field, Subject, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Os {
    Sonic,
    /// The `sonic-cli` of Enterprise SONiC.
    Enterprise,
    Eos,
    Nxos,
}

/// Each stem as the configuration spells it, and its abbreviations in lower case.
type Stems = &'static [(&'static str, &'static [&'static str])];

const EOS: Stems = &[
    ("Ethernet", &["ethernet", "et", "eth", "e"]),
    ("Port-Channel", &["port-channel", "po"]),
    ("Management", &["management", "ma"]),
    ("Vlan", &["vlan", "vl"]),
    ("Loopback", &["loopback", "lo"]),
    ("Vxlan", &["vxlan", "vx"]),
];
const NXOS: Stems = &[
    ("Ethernet", &["ethernet", "eth", "e"]),
    ("port-channel", &["port-channel", "po"]),
    ("mgmt", &["mgmt"]),
    ("Vlan", &["vlan"]),
    ("loopback", &["loopback", "lo"]),
    ("Tunnel", &["tunnel"]),
    ("nve", &["nve"]),
];
/// SONiC abbreviates nothing: `Eth1/1` and `etp1` are names of their own.
const SONIC: [&str; 11] = [
    "Ethernet",
    "Ethernet-BP",
    "Ethernet-IB",
    "Ethernet-Rec",
    "Eth",
    "etp",
    "PortChannel",
    "eth",
    "Management",
    "Vlan",
    "Loopback",
];

/// The letters and the number of `Et55/1`.
fn parts(word: &str) -> Option<(&str, &str)> {
    let (stem, number) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
    let digits = number.trim_end_matches(|c| matches!(c, 'a'..='h'));
    let is_number = number.len() - digits.len() < 2
        && digits.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'/' | b'.'))
        && digits.ends_with(|c: char| c.is_ascii_digit());
    is_number.then_some((stem, number))
}

pub fn is_ethernet(word: &str) -> bool {
    word.starts_with("Et")
        && parts(word).is_some_and(|(stem, _)| matches!(stem, "Ethernet" | "Eth" | "Et"))
}

fn is_bond(name: &str) -> bool {
    ["PortChannel", "Port-Channel", "port-channel"].iter().any(|stem| name.starts_with(stem))
}

impl Os {
    /// The port's full name, if the word is one of this system's ports.
    pub fn port(self, word: &str) -> Option<Cow<'_, str>> {
        let (stem, number) = parts(word)?;
        let stems = match self {
            Self::Eos => EOS,
            Self::Nxos => NXOS,
            _ => return (SONIC.contains(&stem) || stem.ends_with("GigE")).then_some(word.into()),
        };
        let fits = |short: &&str| short.eq_ignore_ascii_case(stem);
        let &(full, _) = stems.iter().find(|(_, short)| short.iter().any(fits))?;
        Some(if full == stem { word.into() } else { format!("{full}{number}").into() })
    }

    pub fn bond(self, word: &str) -> Option<Cow<'_, str>> {
        self.port(word).filter(|name| is_bond(name))
    }

    /// For a layout that several systems share: only EOS writes `Et1` and `Ma1`.
    pub fn or_eos(self, lines: &[Line]) -> Self {
        let stems = lines.iter().filter_map(|line| Some(parts(first_word(line.text))?.0));
        if stems.take(4).any(|stem| matches!(stem, "Et" | "Ma")) { Self::Eos } else { self }
    }

    /// The port that a command names, as `e1/51` or as `ethernet 1/51`.
    pub fn typed_port<'a>(self, command: &Command<'a>) -> Option<Cow<'a, str>> {
        let words: Vec<&str> = command.operands().map(|word| &**word).collect();
        let joined = words.array_windows().map(|[stem, number]| format!("{stem}{number}"));
        let mut names = words.iter().map(|&word| word.to_owned()).chain(joined);
        names.find_map(|name| Some(self.port(name.rsplit('|').next()?)?.into_owned().into()))
    }

    /// Notes that the output lists every port, unless its command chose among them.
    pub fn note_all_ports(self, out: &mut Output, line: u32) {
        let chooses = |command: &Command| {
            let narrowing = ["connected", "up", "down", "notconnect", "module", "-i", "-n"];
            self.typed_port(command).is_some()
                || command.has(&narrowing)
                || command.operands().any(|word| word.contains(|c: char| c.is_ascii_digit()))
        };
        let is_of_all = out.argument(|command| (!chooses(command)).then_some(())).is_some();
        if is_of_all && out.is_whole() && out.is_recognised() && !out.is_doubtful() {
            out.about(Subject::Switch);
            out.put(Field::ListsAllPorts, "every port", Value::Flag(true), line);
        }
    }
}

impl<'a> Output<'a, '_> {
    /// Goes on with the port's record, or starts one.
    pub(super) fn about_port(&mut self, name: Cow<'a, str>, line: u32) {
        self.recognise();
        let (is_bond, subject) = (is_bond(&name), Subject::Port(name));
        if self.record().subject != subject {
            self.about(subject);
            if is_bond {
                self.add_checked(Entry::new(
                    Field::PortType,
                    "type",
                    Value::Text("bond".into()),
                    line,
                ));
            }
        }
    }

    pub(super) fn put_at(
        &mut self,
        (field, index): (Field, u16),
        label: impl Into<Cow<'a, str>>,
        value: Value<'a>,
        line: u32,
    ) {
        self.add(Entry::new(field, label, value, line).at(index));
    }
}

/// `b83f.d214.aaae` as `b8:3f:d2:14:aa:ae`. Any other text stays as it is.
pub fn with_colons(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_group = |group: &str| group.len() == 4 && group.bytes().all(|it| it.is_ascii_hexdigit());
    if text.len() != 14 || !text.split('.').all(is_group) {
        return text;
    }
    let pairs: Vec<&str> = text.split('.').flat_map(|group| [&group[..2], &group[2..]]).collect();
    pairs.join(":").to_ascii_lowercase().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abbreviation_means_what_its_own_system_says() {
        let names = |word| [Os::Enterprise, Os::Eos, Os::Nxos].map(|os| os.port(word));
        let some = |name: &'static str| Some(Cow::from(name));
        assert_eq!(names("Eth1/7"), [some("Eth1/7"), some("Ethernet1/7"), some("Ethernet1/7")]);
        assert_eq!(names("Po12"), [None, some("Port-Channel12"), some("port-channel12")]);
        assert_eq!(names("etp9b"), [some("etp9b"), None, None]);
        assert_eq!(names("Gi1/0/4"), [None, None, None]);
    }
}
