//! The lists of ports with a description in the middle of each row, which are read from the right.

use super::ports::Os;
use crate::output::Output;
use crate::text::Line;
use crate::{Field, Value, number};

const UNFIT: &str = "a port's row lacks its state or its speed";

/// `25G`, `a-10M`, or Mb/s with no unit.
fn speed(word: &str) -> Option<Value<'static>> {
    let word = word.trim_start_matches("a-");
    let (number, unit) = number::leading(word).filter(|&(number, _)| number > 0.0)?;
    match unit {
        "" => Some(number::plain(number / 1000.0)),
        "G" | "M" => number::speed(word),
        _ => None,
    }
}

/// EOS and NX-OS: `Port Name Status Vlan Duplex Speed Type`.
pub fn read<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], os: Os) {
    // Tunnels have columns of their own.
    for line in lines.iter().filter(|line| !line.text.starts_with("Tunnel")) {
        let words: Vec<&str> = line.text.split_ascii_whitespace().collect();
        let Some(port) = os.port(words[0]) else { continue };
        let is_duplex = |&at: &usize| {
            matches!(words[at].trim_start_matches("a-"), "full" | "half" | "auto" | "unconf")
                && (matches!(words[at + 1], "auto" | "unconf") || speed(words[at + 1]).is_some())
        };
        let Some(duplex) = (3..words.len() - 1).find(is_duplex) else {
            out.misfit(line.number, UNFIT);
            continue;
        };
        out.about_port(port, line.number);
        let bond = os.bond(words[duplex - 1]).filter(|_| words[duplex - 2] == "in");
        let status = words[duplex - 2 - usize::from(bond.is_some())];
        out.put(Field::LinkUp, "Status", Value::Flag(status == "connected"), line.number);
        out.put(Field::AdminUp, "Status", Value::Flag(status != "disabled"), line.number);
        out.put_text(Field::Bond, "Vlan", bond.unwrap_or_default(), line.number);
        if let Some(speed) = speed(words[duplex + 1]) {
            out.put(Field::Speed, "Speed", speed, line.number);
        }
    }
    os.note_all_ports(out, lines[0].number);
}

/// NX-OS's `show interface brief`: `Interface VLAN Type Mode Status Reason Speed Port-Ch`.
pub fn in_brief<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], os: Os) {
    for line in lines.iter().filter(|line| line.text.starts_with("Eth")) {
        let words: Vec<&str> = line.text.split_ascii_whitespace().collect();
        let Some(port) = os.port(words[0]) else { continue };
        let [_, _, "eth", _, status @ ("up" | "down"), reason, .., rate, channel] = words[..]
        else {
            out.misfit(line.number, UNFIT);
            continue;
        };
        out.about_port(port, line.number);
        out.put(Field::LinkUp, "Status", Value::Flag(status == "up"), line.number);
        out.put(Field::AdminUp, "Reason", Value::Flag(reason != "Administratively"), line.number);
        let bond = os.bond(&format!("Po{channel}")).map(|name| name.into_owned());
        out.put_text(Field::Bond, "Port Ch #", bond.unwrap_or_default(), line.number);
        if let Some(speed) = rate.split('(').next().and_then(speed) {
            out.put(Field::Speed, "Speed", speed, line.number);
        }
    }
    os.note_all_ports(out, lines[0].number);
}

/// `Name Description [Admin] Oper [Reason AutoNeg] Speed MTU [Alternate Name]`.
pub fn of_enterprise<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], os: Os) {
    let has_admin = lines[0].text.contains(" Admin ");
    for line in lines {
        let mut words: Vec<&str> = line.text.split_ascii_whitespace().collect();
        let Some(port) = os.port(words[0]) else { continue };
        let alias = words.pop_if(|word| number::count(word).is_none());
        let mut backwards = words[1.min(words.len())..].iter().rev();
        let (mtu, rate) = (backwards.next().and_then(|it| number::count(it)), backwards.next());
        let mut states = backwards.filter(|word| matches!(**word, "up" | "down"));
        let (Some(mtu), Some(oper)) = (mtu, states.next()) else {
            out.misfit(line.number, UNFIT);
            continue;
        };
        out.about_port(port, line.number);
        out.put(Field::LinkUp, "Oper", Value::Flag(*oper == "up"), line.number);
        if let Some(admin) = states.next().filter(|_| has_admin) {
            out.put(Field::AdminUp, "Admin", Value::Flag(*admin == "up"), line.number);
        }
        if let Some(speed) = rate.and_then(|word| speed(word)) {
            out.put(Field::Speed, "Speed", speed, line.number);
        }
        out.put(Field::Mtu, "MTU", Value::Count(mtu), line.number);
        let alias = alias.and_then(|word| os.port(word)).unwrap_or_default();
        out.put_text(Field::Alias, "Alternate Name", alias, line.number);
    }
    os.note_all_ports(out, lines[0].number);
}
