//! The names that an output gives a line from above: its table's columns, or its branch of a tree.

use std::fmt;

use crate::phrases::squeezed;

/// No table or branch is looked for further up than this.
const FARTHEST: usize = 600;

/// A longer line is a document or a log's message, and no row.
const LONGEST_ROW: usize = 400;

pub enum Named {
    /// Each column's name, and what the row has there.
    Row(Vec<(String, String)>),
    /// The keys that lead to a line, and then the line.
    Branch(Vec<String>),
}

impl Named {
    pub fn columns(&self) -> &[(String, String)] {
        if let Self::Row(cells) = self { cells } else { &[] }
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |(name, value): &(String, String)| match name.is_empty() {
            true => value.clone(),
            false => format!("{name}: {value}"),
        };
        f.write_str(&match self {
            Self::Row(cells) => cells.iter().map(cell).collect::<Vec<_>>().join(", "),
            Self::Branch(keys) => keys.join(" > "),
        })
    }
}

/// For line `index` of an output, counting from 0.
pub fn of(output: &str, index: usize) -> Option<Named> {
    let start = index.saturating_sub(FARTHEST);
    let lines: Vec<&str> = output.lines().skip(start).take(index + 1 - start).collect();
    let (line, above) = lines.split_last().filter(|_| lines.len() == index + 1 - start)?;
    if line.len() > LONGEST_ROW {
        return None;
    }
    let row = under_rule(line, above).or_else(|| under_numbers(line, above.last()?));
    row.map(Named::Row).or_else(|| branch(line, above).map(Named::Branch))
}

/// A row of a table whose header is underlined with dashes.
fn under_rule(row: &str, above: &[&str]) -> Option<Vec<(String, String)>> {
    let is_rule = |line: &str| line.contains("- ") && line.chars().all(|c| "- ".contains(c));
    let at = above.iter().rposition(|line| is_rule(line) || line.trim().is_empty())?;
    let (header, rule) = (above.get(at.checked_sub(1)?)?, above[at].as_bytes());
    let starts_column = |&at: &usize| rule[at] == b'-' && (at == 0 || rule[at - 1] == b' ');
    let starts: Vec<usize> = (0..rule.len()).filter(starts_column).collect();
    let (names, values) = (cells(header, &starts)?, cells(row, &starts)?);
    let filled: Vec<_> = names.into_iter().zip(values).filter(|(_, it)| !it.is_empty()).collect();
    // With two, it is a key and its value.
    (filled.len() > 2).then_some(filled)
}

/// A line cut where the columns start, or at its blanks where that would cut a word.
fn cells(line: &str, starts: &[usize]) -> Option<Vec<String>> {
    let letters: Vec<char> = line.chars().collect();
    let is_blank = |at: usize| letters.get(at).is_none_or(|c| c.is_whitespace());
    if starts.iter().skip(1).any(|&at| !is_blank(at - 1) && !is_blank(at)) {
        let words: Vec<String> = line.split_whitespace().map(String::from).collect();
        return (words.len() == starts.len()).then_some(words);
    }
    let cuts = [0].into_iter().chain(starts.iter().skip(1).copied()).chain([letters.len()]);
    let cuts: Vec<usize> = cuts.map(|at| at.min(letters.len())).collect();
    Some(
        cuts.windows(2).map(|cut| squeezed(&String::from_iter(&letters[cut[0]..cut[1]]))).collect(),
    )
}

/// A row under a heading such as `priority 0 1 2 3`.
fn under_numbers(row: &str, heading: &str) -> Option<Vec<(String, String)>> {
    let [heading, row] = [heading, row].map(|line| line.split_whitespace().collect::<Vec<_>>());
    let counts_up = heading.iter().skip(1).zip(0..).all(|(word, n)| word.parse() == Ok(n));
    if heading.len() < 4 || heading.len() != row.len() || !counts_up {
        return None;
    }
    let name = |at: usize| match at {
        0 => String::new(),
        1 => format!("{} 0", heading[0]),
        _ => heading[at].to_owned(),
    };
    Some(row.iter().enumerate().map(|(at, value)| (name(at), (*value).to_owned())).collect())
}

/// An indented line under its key, and under that key's where it is only a number.
fn branch(line: &str, above: &[&str]) -> Option<Vec<String>> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let (mut keys, mut depth) = (vec![squeezed(line)], indent(line));
    for line in above.iter().rev().filter(|line| !line.trim().is_empty()) {
        if indent(line) >= depth {
            continue;
        }
        let key = line.trim_matches(|c: char| c.is_whitespace() || "\":{".contains(c));
        if key.trim_matches('-').is_empty()
            || !key.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
        {
            break;
        }
        keys.insert(0, key.to_owned());
        depth = if key.parse::<u16>().is_ok() { indent(line) } else { 0 };
    }
    (keys.len() > 1).then_some(keys)
}

#[cfg(test)]
mod tests {
    fn last(output: &str) -> Option<String> {
        super::of(output, output.lines().count() - 1).map(|named| named.to_string())
    }

    #[test]
    fn a_row_gets_its_columns_even_when_it_is_out_of_line() {
        let head =
            "prio  rx frames  note  tx\n----  ---------  ----  --\n2     0                0\n";
        assert_eq!(
            last(&format!("{head}3     17               9")).unwrap(),
            "prio: 3, rx frames: 17, tx: 9"
        );
        assert_eq!(
            last(&format!("{head}3 1700000 a 9")).unwrap(),
            "prio: 3, rx frames: 1700000, note: a, tx: 9"
        );
        assert_eq!(last(&format!("{head}3 1700000 9")), None);
        assert_eq!(last(&format!("{head}\n3     17               9")), None);
        assert_eq!(
            last("\tpriority 0 1 2\n\tenabled  0 0 1").unwrap(),
            "enabled, priority 0: 0, 1: 0, 2: 1"
        );
    }

    #[test]
    fn a_key_gets_its_branch_and_a_sentence_is_none() {
        let tree = "      now  set\n----  ---  ---\ntx\n  pfc\n    a   1\n    b   2";
        assert_eq!(last(tree).unwrap(), "pfc > b 2");
        let json = "{\n  \"pfc\": {\n    \"3\": {\n      \"frames\": 5,";
        assert_eq!(last(json).unwrap(), "pfc > 3 > \"frames\": 5,");
        assert_eq!(last("--------\n 65536  5000  97.1"), None);
        assert_eq!(last("NIC statistics:\n     rx_packets: 4"), None);
    }
}
