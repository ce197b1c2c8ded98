//! `uname`, `hostname`, `/etc/os-release` and uptime.

use super::loose::Loose;
use crate::output::Output;
use crate::reader::{Match, Reader};
use crate::text::Line;
use crate::{Field, Subject, Value, number, show};

pub static UNAME: Reader = Reader {
    view: "uname",
    command: |command| command.is(&["uname"]),
    detect: |context| {
        Match::Whole
            .when(is_full_uname(context.line))
            .or(|| Match::Fits.when(is_kernel(context.line)))
    },
    read: uname,
};

pub static HOSTNAME: Reader = Reader {
    view: "hostname",
    command: |command| {
        command.is(&["hostname"]) && command.args.iter().all(|arg| matches!(&**arg, "-s" | "-f"))
            || command.prints_file("/etc/hostname")
            || show::asks(command, "switchname")
    },
    detect: |context| Match::Fits.when(is_hostname(context.line)),
    read: |out| {
        if let Some(line) = out.lines().next().filter(|line| is_hostname(line.trimmed())) {
            out.put(Field::Hostname, "hostname", Value::Text(line.trimmed().into()), line.number);
        }
    },
};

pub static OS_RELEASE: Reader = Reader {
    view: "os-release",
    command: |command| {
        command.prints_file("/etc/os-release") || command.prints_file("/etc/lsb-release")
    },
    detect: |context| {
        let keys = ["PRETTY_NAME=", "NAME=\"", "VERSION_ID=", "DISTRIB_ID="];
        Match::Belongs.when(keys.iter().any(|key| context.line.starts_with(key)))
    },
    read: os_release,
};

pub static UPTIME: Reader = Reader {
    view: "uptime",
    command: |command| command.is(&["uptime"]) || command.prints_file("/proc/uptime"),
    detect: |context| {
        let is_full =
            context.line.loose_contains(" load average: ") && context.line.loose_contains(" up ");
        Match::Whole.when(is_full).or(|| Match::Fits.when(seconds_up(context.line).is_some()))
    },
    read: |out| {
        if let Some((line, seconds)) =
            out.lines().find_map(|line| Some((line, seconds_up(line.trimmed())?)))
        {
            out.put(Field::Uptime, "uptime", seconds, line.number);
        }
    },
};

fn is_hostname(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
}

fn is_kernel(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
        && word.matches('.').count() >= 2
        && !word.loose_contains(" ")
}

fn is_full_uname(line: &str) -> bool {
    line.loose_starts_with("Linux ")
        && line.loose_contains(" #")
        && line.split_ascii_whitespace().nth(2).is_some_and(is_kernel)
}

fn uname(out: &mut Output) {
    let Some(line) = out.lines().find(|line| !line.text.is_empty()) else { return };
    let mut words = line.trimmed().split_ascii_whitespace();
    if let Some(name) = words.clone().nth(1).filter(|_| is_full_uname(line.trimmed())) {
        out.put(Field::Hostname, "nodename", Value::Text(name.into()), line.number);
    }
    if let Some(kernel) = words.find(|word| is_kernel(word)) {
        out.put(Field::Kernel, "kernel release", Value::Text(kernel.into()), line.number);
    }
}

fn os_release(out: &mut Output) {
    let is_switch = out.text().loose_contains("Cumulus Linux");
    out.about(if is_switch { Subject::Switch } else { Subject::Device });
    let pair = |line: Line<'_>| {
        line.pair('=').is_some_and(|(key, _)| {
            key.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
        })
    };
    for line in out.lines().filter(|&line| pair(line)) {
        let Some((key, value)) = line.pair('=') else { continue };
        let value = value.trim_matches('"');
        let is_release = is_switch && matches!(key, "VERSION_ID" | "DISTRIB_RELEASE");
        out.put_or_keep(
            is_release.then(|| (Field::Release, Value::Text(value.into()))),
            key,
            value,
            line.number,
        );
    }
}

/// From `/proc/uptime`, `uptime` or `uptime -p`.
fn seconds_up(line: &str) -> Option<Value<'static>> {
    if let Some((seconds, idle)) = number::leading(line)
        && number::quantity(idle).is_some()
        && line.contains('.')
    {
        return Some(number::plain(seconds));
    }
    let span = line.loose_strip_prefix("up ").or_else(|| Some(line.loose_split_once(" up ")?.1))?;
    let end = span.find(" user").or_else(|| span.find(" load average"));
    number::duration(end.map_or(Some(span), |end| Some(span[..end].rsplit_once(',')?.0))?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{count, read, read_all, text};

    #[test]
    fn uptime_in_each_form() {
        for (command, printed, seconds) in [
            ("", " 10:01:02 up 2 days,  3:04,  1 user,  load average: 0.10, 0.20, 0.30\n", 183_840),
            ("uptime", " 10:01:02 up 14 min,  0 users,  load average: 0.10, 0.20, 0.30\n", 840),
            ("uptime -p", "up 1 week, 2 hours\n", 612_000),
            ("cat /proc/uptime", "350.00 1200.51\n", 350),
        ] {
            assert_eq!(
                read(command, printed).records[0].get(Field::Uptime),
                count(seconds),
                "{printed}"
            );
        }
    }

    #[test]
    fn three_commands_on_one_line() {
        let printed = "Linux leaf01 6.1.0-cl-1-amd64 #1 SMP x86_64 GNU/Linux\nNAME=\"Cumulus Linux\"\nVERSION_ID=5.9.1\n9.00 1.00\n";
        let all = read_all("uname -a; cat /etc/os-release; cat /proc/uptime", printed);
        assert_eq!(all[0].records[0].get(Field::Hostname), text("leaf01"));
        assert_eq!(all[1].records[0].get(Field::Release), text("5.9.1"));
        assert_eq!(all[2].records[0].get(Field::Uptime), count(9));
    }
}
