//! Prints results, one `kind key=value ...` line each. `docs/incast.md` lists them.

use std::fmt::{Display, Write as _};
use std::io::{self, Write as _};

#[must_use]
pub struct Line(String);

impl Line {
    pub fn new(kind: &str) -> Self {
        Self(kind.to_owned())
    }

    pub fn with(mut self, key: &str, value: impl Display) -> Self {
        let value = printable(&value.to_string()).replace('"', "'");
        let quote = if value.is_empty() || value.contains([' ', '=']) { "\"" } else { "" };
        let _ = write!(self.0, " {key}={quote}{value}{quote}");
        self
    }

    pub fn with_known(self, key: &str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    pub fn with_seconds(self, key: &str, seconds: f64) -> Self {
        self.with(key, format_args!("{seconds:.3}"))
    }

    pub fn with_bandwidth(self, bytes: u64, seconds: f64) -> Self {
        let gbps = if bytes == 0 { 0.0 } else { bytes as f64 * 8.0 / seconds / 1e9 };
        self.with("gbps", format_args!("{gbps:.*}", if gbps < 1.0 { 6 } else { 3 }))
    }

    pub fn print(self) {
        // A closed pipe is the watchdog's to act on.
        let _ = writeln!(io::stdout(), "{}", self.0);
    }
}

/// The first line of every run, by which a parser knows the rest.
pub fn banner(role: &str) {
    let version = env!("CARGO_PKG_VERSION");
    Line::new("roce-incast")
        .with("version", version)
        .with("role", role)
        .with("host", host())
        .print();
}

pub fn host() -> String {
    let name = rustix::system::uname().nodename().to_string_lossy().into_owned();
    name.split('.').next().unwrap_or_default().to_owned()
}

pub fn complain(sentence: &str) {
    let _ = writeln!(io::stderr(), "roce-incast: {}", printable(sentence));
}

/// Names and reasons come from peers too, and must not steer a terminal or forge a line.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peer_cannot_forge_a_field_or_a_line() {
        let line = Line::new("sender").with("host", "a\" check=ok\n\x1b[2J").with("bytes", 1);
        assert_eq!(line.0, "sender host=\"a' check=ok  [2J\" bytes=1");
    }

    #[test]
    fn bandwidth_is_decimal_gigabits() {
        let gbps = |bytes, seconds| Line::new("").with_bandwidth(bytes, seconds).0;
        assert_eq!(gbps(25_000_000_000, 2.0), " gbps=100.000");
        assert_eq!(gbps(125_000, 1.0), " gbps=0.001000");
        assert_eq!(gbps(0, 0.0), " gbps=0.000000");
    }
}
