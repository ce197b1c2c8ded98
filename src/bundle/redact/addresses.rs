//! Finds IP addresses, MACs, GUIDs and GIDs in a line, in every spelling that tools print.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::key::Key;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Spelling {
    /// perftest's GID: sixteen bytes in decimal.
    DecimalGid,
    /// Hex digits, with or without separators. Their number says what they are.
    Hex,
    Ipv6,
    Ipv4,
    /// IPv4 within a cloud host's name: `ip-192-0-2-7`.
    Dashed,
    /// The start of an IP address in a clipped cell.
    Clipped,
}

/// More than any address takes. A longer candidate is passed over whole, to keep the search linear.
const LONGEST: usize = 128;

/// Where two overlap, the earlier one stands.
static SPELLINGS: LazyLock<Vec<(Spelling, Regex)>> = LazyLock::new(|| {
    let compile = |(spelling, pattern): (Spelling, &str)| {
        let pattern = format!("(?-u){}", pattern.replace('H', "[0-9a-fA-F]"));
        (spelling, Regex::new(&pattern).expect("a valid pattern"))
    };
    let patterns = [
        (Spelling::DecimalGid, r"(?:\d{2,3}:){15}\d{2,3}"),
        (Spelling::Hex, r"H{8}(?:-H{4}){3}-H{12}|HH(?::HH){2,}(?::H)?|HH(?:-HH){5,}"),
        (Spelling::Ipv6, r"H{0,4}(?::H{0,4}){2,8}(?:\.\d+){0,3}"),
        (Spelling::Hex, r"H{4}(?::H{4}){3}|H{4}(?:\.H{4}){2}|H{12,}"),
        (Spelling::Ipv4, r"\d+(?:\.\d+){2,}"),
        (Spelling::Dashed, r"\d+(?:-\d+){3,}|\d+(?:_\d+){3,}"),
    ];
    patterns.into_iter().map(compile).collect()
});

/// `lists_guids`: the output has a GUID column, where sixteen decimal digits are not a counter.
pub(super) fn find(line: &str, lists_guids: bool) -> Vec<(Range<usize>, Spelling)> {
    let mut found: BTreeMap<usize, (Range<usize>, Spelling)> = BTreeMap::new();
    for (spelling, pattern) in SPELLINGS.iter() {
        let mut from = 0;
        while let Some(candidate) = pattern.find_at(line, from) {
            let (before, after) = (&line[..candidate.start()], &line[candidate.end()..]);
            let place = Place { before, text: candidate.as_str(), after, lists_guids };
            let Some((length, spelling)) = place.accept(*spelling) else {
                // An address may start inside what was not one: `eth0:fe80::1`.
                let separator = place.text.find([':', '-']).filter(|_| candidate.len() <= LONGEST);
                let word = separator.map_or(candidate.len(), |at| at + 1);
                from = candidate.start() + word;
                continue;
            };
            let range = candidate.start()..candidate.start() + length;
            from = range.end;
            let last_before = found.range(..range.end).next_back();
            if last_before.is_none_or(|(_, (other, _))| other.end <= range.start) {
                found.insert(range.start, (range, spelling));
            }
        }
    }
    found.into_values().collect()
}

struct Place<'a> {
    before: &'a str,
    text: &'a str,
    after: &'a str,
    lists_guids: bool,
}

impl Place<'_> {
    /// How much of the text is an address, and of which spelling.
    fn accept(&self, spelling: Spelling) -> Option<(usize, Spelling)> {
        let is_word = |c: char| c.is_ascii_alphanumeric();
        let prefixed = spelling == Spelling::Hex && self.before.ends_with(['x', 'X']);
        if self.before.ends_with(is_word) && !prefixed {
            return None;
        }
        let clipped = self.after.chars().take(3).find(|c| !matches!(c, ':' | '.')) == Some('…');
        let text = self.text;
        let address = match spelling {
            Spelling::Ipv4 => {
                let end = text.match_indices('.').nth(3).map_or(text.len(), |(at, _)| at);
                // tcpdump adds the port as a fifth number.
                let fits = text.matches('.').count() <= 4 && !self.is_version();
                Some(&text[..end]).filter(|text| fits && text.parse::<Ipv4Addr>().is_ok())
            }
            _ if self.after.starts_with(is_word) => None,
            Spelling::Dashed => {
                Some(text).filter(|text| undashed(text).is_some() && !self.before.ends_with('.'))
            }
            Spelling::Ipv6 => {
                let no_port = text.split('.').next().unwrap_or(text);
                let forms = [text, no_port, text.rsplit_once(':').map_or(text, |cut| cut.0)];
                forms.into_iter().find(|form| form.len() > 2 && form.parse::<Ipv6Addr>().is_ok())
            }
            Spelling::Hex => Some(text).filter(|_| self.is_hardware(clipped)),
            _ => Some(text).filter(|text| text.split(':').all(|byte| byte.parse::<u8>().is_ok())),
        };
        match address {
            Some(address) => Some((address.len(), spelling)),
            None if clipped && matches!(spelling, Spelling::Ipv4 | Spelling::Ipv6) => {
                let is_number = text.len() < 7 || self.is_version();
                (!is_number).then_some((text.len(), Spelling::Clipped))
            }
            None => None,
        }
    }

    fn is_hardware(&self, clipped: bool) -> bool {
        let digits = self.text.bytes().filter(u8::is_ascii_hexdigit).count();
        let context = self.context();
        let says = |words: &[&str]| words.iter().any(|word| context.contains(word));
        if digits < self.text.len() {
            return [12, 16, 32, 40].contains(&digits) || clipped && digits < 12;
        }
        let is_hex = self.before.ends_with(['x', 'X']) || self.text.parse::<u128>().is_err();
        match digits {
            _ if says(&["mask", "cpus", "flags"]) => false,
            12 => says(&["mac", "enx"]) || is_hex && !self.before.ends_with(['x', 'X']),
            16 | 32 => is_hex || says(&["guid"]) || self.lists_guids && !context.contains(':'),
            _ => false,
        }
    }

    fn context(&self) -> String {
        let start = self.before.floor_char_boundary(self.before.len().saturating_sub(40));
        self.before[start..].to_ascii_lowercase()
    }

    /// `MLNX_OFED_LINUX-5.8-3.0.7.0` and `version: 2.1.0.4` hold no address.
    fn is_version(&self) -> bool {
        let context = self.context();
        let major = context
            .strip_suffix('-')
            .and_then(|text| text.rsplit(|c: char| !c.is_ascii_digit() && c != '.').next());
        let label = context.trim_end_matches([' ', '\t', ':', '=', '"']);
        major.is_some_and(|major| major.matches('.').count() == 1)
            || ["version", "release", "image", "build-id", "_ver"]
                .iter()
                .any(|w| label.ends_with(w))
    }
}

/// The pseudonym of what [`find`] found, spelled the same way.
pub(super) fn pseudonym(key: &Key, text: &str, spelling: Spelling) -> Option<String> {
    Some(match spelling {
        Spelling::Ipv4 => key.ipv4(text.parse().ok()?).to_string(),
        Spelling::Dashed => {
            let separator = if text.contains('_') { "_" } else { "-" };
            key.ipv4(undashed(text)?).to_string().replace('.', separator)
        }
        Spelling::Ipv6 => {
            let mapped = key.ipv6(text.parse().ok()?);
            match mapped.segments() {
                _ if text.len() == 39 && !text.contains('.') => overwrite(text, &mapped.octets()),
                [0, 0, 0, 0, 0, 0xffff, high, low] if !text.contains('.') => {
                    format!("::ffff:{high:04x}:{low:04x}")
                }
                _ => mapped.to_string(),
            }
        }
        Spelling::DecimalGid => {
            let bytes: Vec<_> =
                text.split(':').filter_map(|byte| byte.parse::<u8>().ok()).collect();
            let mapped = key.ipv6(<[u8; 16]>::try_from(bytes).ok()?.into()).octets();
            mapped.map(|byte| format!("{byte:02}")).join(":")
        }
        Spelling::Hex => overwrite(text, &hardware(key, text)?),
        Spelling::Clipped => text.replace(|c: char| c.is_ascii_hexdigit(), "x"),
    })
}

fn undashed(text: &str) -> Option<Ipv4Addr> {
    text.replace(['-', '_'], ".").parse().ok()
}

fn hardware(key: &Key, text: &str) -> Option<Vec<u8>> {
    let digits: Vec<u8> = text.chars().filter_map(|c| Some(c.to_digit(16)? as u8)).collect();
    let bytes: Vec<u8> =
        digits.chunks(2).map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0)).collect();
    let gid = |bytes: &[u8]| Some(key.ipv6(<[u8; 16]>::try_from(bytes).ok()?.into()).octets());
    Some(match bytes.len() {
        ..=6 => key.mac(&bytes),
        8 => key.guid(bytes.try_into().ok()?).to_vec(),
        16 if text.contains(':') || bytes.starts_with(&[0xfe, 0x80]) => gid(&bytes)?.to_vec(),
        // An IPoIB address: a queue pair, then a GID.
        20 => [&bytes[..4], &gid(&bytes[4..])?].concat(),
        _ => key.hash("uuid", &bytes).to_vec(),
    })
}

/// `text` with its hex digits replaced by those of `bytes`, in the same case.
fn overwrite(text: &str, bytes: &[u8]) -> String {
    let mut digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    let mut next = || digits.next().and_then(|digit| char::from_digit(digit.into(), 16));
    let new: String = text
        .chars()
        .map(|c| if c.is_ascii_hexdigit() { next().unwrap_or('0') } else { c })
        .collect();
    if text.contains(|c: char| c.is_ascii_uppercase()) { new.to_ascii_uppercase() } else { new }
}
