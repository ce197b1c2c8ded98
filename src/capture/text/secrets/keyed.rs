//! NVUE and SONiC hold SNMP communities and passwords as keys, one level below their label.

use std::ops::Range;

use super::next_line;

const LABELS: [&str; 8] = [
    "SNMP_COMMUNITY",
    "readonly-community",
    "readonly-community-v6",
    "community-password",
    "auth-md5",
    "auth-sha",
    "encrypt-aes",
    "encrypt-des",
];

const KEY_TABLE: &str = "\"NTP_KEY";
const MOST_KEYS: usize = 64;

/// Adds the secrets below each label on `line`. Returns how far it has read.
pub(super) fn find(text: &str, line: Range<usize>, found: &mut Vec<Range<usize>>) -> usize {
    let words = &text[line.clone()];
    words
        .match_indices(KEY_TABLE)
        .take(MOST_KEYS)
        .for_each(|(at, _)| ntp_keys(text, line.start + at, found));
    let Some(label) = LABELS.iter().filter_map(|label| words.find(label)).min() else {
        return line.end;
    };
    if words[..label].ends_with('"') {
        let mut end = line.start + label - 1;
        while end < line.end {
            end = in_json(text, end, found);
        }
        end
    } else {
        in_yaml(text, line, found)
    }
}

/// SONiC calls an NTP key only `value`, so it is known by the table that starts at `from`.
fn ntp_keys(text: &str, from: usize, found: &mut Vec<Range<usize>>) {
    const VALUE: &str = "\"value\": \"";
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        byte == b'}' && depth <= 0
    };
    let length = text[from..].bytes().take(1 << 16).position(closes);
    let table = &text[from..text.floor_char_boundary(from + length.unwrap_or(1 << 16))];
    let starts = table.match_indices(VALUE).map(|(at, _)| from + at + VALUE.len());
    found.extend(starts.map(|start| start..string_end(text, start)));
}

/// Reads one string or sign at `at`, and the whole object below it if it is a label.
fn in_json(text: &str, mut at: usize, found: &mut Vec<Range<usize>>) -> usize {
    // For each open object, whether its keys are secrets.
    let mut open: Vec<bool> = Vec::new();
    let mut after_label = false;
    while let Some(&byte) = text.as_bytes().get(at) {
        at += 1;
        match byte {
            b'"' => {
                let string = at..string_end(text, at);
                at = (string.end + 1).min(text.len());
                let is_key = text.as_bytes()[at..].trim_ascii_start().starts_with(b":");
                if is_key && open.last() == Some(&true) || !is_key && after_label {
                    found.push(string.clone());
                }
                after_label = is_key && LABELS.contains(&&text[string]);
            }
            b'{' if after_label || !open.is_empty() => open.push(std::mem::take(&mut after_label)),
            b'}' => open.truncate(open.len().saturating_sub(1)),
            b':' => {}
            _ if byte.is_ascii_whitespace() => {}
            // A prompt or a capture's marker: the output was cut short.
            b'$' | b'#' | b'@' => return at,
            _ => after_label = false,
        }
        if open.is_empty() && !after_label {
            break;
        }
    }
    at
}

/// Where the string that starts at `from` meets its quote or the end of its line.
fn string_end(text: &str, from: usize) -> usize {
    let mut escaped = false;
    let ends = |&byte: &u8| {
        let ends = byte == b'\n' || byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        ends
    };
    text.as_bytes()[from..].iter().position(ends).map_or(text.len(), |length| from + length)
}

fn in_yaml(text: &str, first: Range<usize>, found: &mut Vec<Range<usize>>) -> usize {
    // The indent of each key above, and whether it is a label.
    let mut open: Vec<(usize, bool)> = Vec::new();
    let mut end = first.end;
    let mut next = Some(first);
    while let Some(line) = next {
        let words = text[line.clone()].trim_end();
        let entry = words.trim_start_matches([' ', '\t', '>']);
        let indent = words.len() - entry.len();
        let split = entry.split_once(": ").or_else(|| Some((entry.strip_suffix(':')?, "")));
        let Some((key, value)) = split else { break };
        // Where the indentation was lost, only the next line is known to be below a label.
        let follows_label = open.last() == Some(&(indent, true));
        while !follows_label && open.pop_if(|(above, _)| *above >= indent).is_some() {}
        let is_label = LABELS.contains(&key);
        let start = line.start + indent;
        match open.last() {
            Some((_, true)) if !is_label => found.push(start..start + key.len()),
            None if !is_label => break,
            _ => {}
        }
        if is_label && !matches!(value, "" | "{}") {
            found.push(start + entry.len() - value.len()..start + entry.len());
        }
        open.push((indent, is_label && value.is_empty()));
        end = line.end;
        next = next_line(text, end);
    }
    end
}
