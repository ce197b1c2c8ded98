//! Commands with placeholders, and the names that may fill them.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Deserialize;

/// The names of one port or NIC, as the device gave them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Names<'a> {
    pub port: Option<&'a str>,
    pub netdev: Option<&'a str>,
    /// With `/2` appended for any port but the first.
    pub rdma: Option<&'a str>,
    pub pci: Option<&'a str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Placeholder {
    Port,
    Netdev,
    Rdma,
    RdmaPort,
    Pci,
    Pid,
}

impl Placeholder {
    pub const ALL: [Self; 6] =
        [Self::Port, Self::Netdev, Self::Rdma, Self::RdmaPort, Self::Pci, Self::Pid];

    pub fn name(self) -> &'static str {
        match self {
            Self::Port => "port",
            Self::Netdev => "netdev",
            Self::Rdma => "rdma",
            Self::RdmaPort => "rdma_port",
            Self::Pci => "pci",
            Self::Pid => "pid",
        }
    }

    /// The placeholder that `text` starts with, and what follows it.
    fn strip(text: &str) -> Option<(Self, &str)> {
        let (name, rest) = text.strip_prefix('{')?.split_once('}')?;
        Self::ALL
            .into_iter()
            .find(|placeholder| placeholder.name() == name)
            .map(|placeholder| (placeholder, rest))
    }
}

impl<'a> Names<'a> {
    /// The name for a placeholder, when it is known and safe.
    pub fn value(&self, placeholder: Placeholder) -> Option<&'a str> {
        let rdma = self.rdma.map(|name| name.split_once('/').unwrap_or((name, "1")));
        let name = match placeholder {
            Placeholder::Port => self.port,
            Placeholder::Netdev => self.netdev,
            Placeholder::Rdma => rdma.map(|(device, _)| device),
            Placeholder::RdmaPort => Some(rdma.map_or("1", |(_, port)| port)),
            Placeholder::Pci => self.pci,
            Placeholder::Pid => None,
        };
        name.filter(|name| {
            is_safe_name(name) || placeholder == Placeholder::Port && is_safe_port(name)
        })
    }
}

/// Whether a name can be neither an option, nor a path, nor anything that a shell acts on.
pub fn is_safe_name(name: &str) -> bool {
    name.len() <= 64
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.:-".contains(c))
}

/// A safe name, which may go on in numbers after slashes, as a port's does on a modular switch.
pub fn is_safe_port(name: &str) -> bool {
    let mut parts = name.split('/');
    name.len() <= 64
        && parts.next().is_some_and(is_safe_name)
        && parts.all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()))
}

/// One word for a POSIX shell. No word can hold a NUL, so text with one becomes the empty word.
pub fn quote(word: &str) -> Cow<'_, str> {
    shlex::try_quote(word).unwrap_or(Cow::Borrowed("''"))
}

/// A command. `{port}`, `{netdev}`, `{rdma}`, `{rdma_port}`, `{pci}` and `{pid}` stand for names.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Template(pub String);

impl Template {
    pub fn placeholders(&self) -> impl Iterator<Item = Placeholder> {
        self.0.match_indices('{').filter_map(|(at, _)| Some(Placeholder::strip(&self.0[at..])?.0))
    }

    /// Puts what `value` gives, as it stands, in each placeholder.
    pub fn substitute<S: AsRef<str>>(
        &self,
        value: impl Fn(Placeholder) -> Option<S>,
    ) -> Option<String> {
        let mut command = String::new();
        let mut rest = self.0.as_str();
        while let Some(at) = rest.find('{') {
            command.push_str(&rest[..at]);
            match Placeholder::strip(&rest[at..]) {
                Some((placeholder, after)) => {
                    command.push_str(value(placeholder)?.as_ref());
                    rest = after;
                }
                None => {
                    command.push('{');
                    rest = &rest[at + 1..];
                }
            }
        }
        Some(command + rest)
    }

    /// The command to send, unless a name is unknown or unsafe.
    pub fn fill(&self, names: &Names, pid: Option<u32>) -> Option<String> {
        self.substitute(|placeholder| match placeholder {
            Placeholder::Pid => pid.map(|pid| Cow::Owned(pid.to_string())),
            _ => names.value(placeholder).map(Cow::Borrowed),
        })
    }

    /// Whether a command is this one, with any names in its placeholders.
    pub fn fits(&self, command: &str) -> bool {
        let word_fits = |own: &str, typed: &str| match (own.find('{'), own.rfind('}')) {
            (Some(start), Some(end)) if start < end => {
                typed.starts_with(&own[..start]) && typed.ends_with(&own[end + 1..])
            }
            _ => own == typed,
        };
        let mut typed = command.split([' ', '/']).filter(|word| !word.is_empty());
        self.0
            .split([' ', '/'])
            .filter(|word| !word.is_empty())
            .all(|own| typed.next().is_some_and(|it| word_fits(own, it)))
            && typed.next().is_none()
    }

    /// The command for a person, with `<port>` and the like for what is unknown.
    pub fn show(&self, names: &Names) -> String {
        let unknown = |placeholder: Placeholder| Cow::Owned(format!("<{}>", placeholder.name()));
        self.substitute(|placeholder| {
            Some(names.value(placeholder).map_or_else(|| unknown(placeholder), Cow::Borrowed))
        })
        .unwrap_or_default()
    }
}
