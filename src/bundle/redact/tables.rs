//! Redacts output so that its columns still line up, and wrapped cells hide nothing.

use std::ops::Range;

use super::Redactor;

/// The text with every identifier replaced, line for line.
pub(super) fn redact(redactor: &mut Redactor, text: &str) -> String {
    let lines: Vec<&str> = text.split('\n').collect();
    let mut done: Vec<String> = Vec::with_capacity(lines.len());
    while let Some(line) = lines.get(done.len()) {
        let rest = &lines[done.len()..];
        let Some(starts) = rest.get(1).and_then(|rule| column_starts(rule)) else {
            done.push(redactor.line(line));
            continue;
        };
        let rows: Vec<Vec<&str>> = rest.iter().map_while(|line| cells(line, &starts)).collect();
        if rows.len() < 2 {
            done.push(redactor.line(line));
        } else {
            done.extend(table(redactor, &rows));
        }
    }
    done.join("\n")
}

/// Where each column starts, if `rule` is dashes under headings.
fn column_starts(rule: &str) -> Option<Vec<usize>> {
    let is_rule = rule.contains("- ") && rule.chars().all(|c| matches!(c, '-' | ' ' | '…'));
    let characters: Vec<char> = if is_rule { rule.chars().collect() } else { return None };
    let starts = (1..characters.len()).filter(|&at| characters[at - 1..=at] == [' ', '-']);
    Some(starts.collect())
}

/// One cell for each column, padding included. `None` for a line that is no row of the table.
fn cells<'a>(mut line: &'a str, starts: &[usize]) -> Option<Vec<&'a str>> {
    if line.trim().is_empty() {
        return None;
    }
    let mut cells = Vec::with_capacity(starts.len() + 1);
    for (from, to) in [0].iter().chain(starts).zip(starts) {
        let end = line.char_indices().nth(to - from).map_or(line.len(), |(at, _)| at);
        let (cell, rest) = line.split_at(end);
        if !rest.is_empty() && !cell.ends_with(' ') {
            return None;
        }
        cells.push(cell);
        line = rest;
    }
    cells.push(line);
    Some(cells)
}

fn width(text: &str) -> usize {
    text.trim_end().chars().count()
}

fn table(redactor: &mut Redactor, rows: &[Vec<&str>]) -> Vec<String> {
    let mut lines = vec![String::new(); rows.len()];
    let last = rows[0].len() - 1;
    for column in 0..=last {
        let old: Vec<&str> = rows.iter().map(|row| row[column].trim_end()).collect();
        // A row that carries on the one above leaves its key blank, or all but its key.
        let others =
            |row: &Vec<&str>| if column == 0 { row[1..].concat() } else { row[0].to_owned() };
        let carries_on: Vec<bool> = rows.iter().map(|row| others(row).trim().is_empty()).collect();
        let new = column_of(redactor, &old, &carries_on);
        let ruled = width(old[1]);
        let grown = old.iter().zip(&new).filter(|(old, new)| width(new) > width(old));
        let growth = grown.map(|(_, new)| width(new).saturating_sub(ruled)).max().unwrap_or(0);
        for (row, (line, cell)) in lines.iter_mut().zip(new).enumerate() {
            let padded = rows[row][column].chars().count();
            let cell = if row == 1 { "-".repeat(growth) + &cell } else { cell };
            let followed = rows[row][column + 1..].iter().any(|cell| !cell.is_empty());
            let room = if followed { (padded + growth).max(width(&cell) + 1) } else { padded };
            line.push_str(&format!("{cell:room$}"));
        }
    }
    lines
}

/// The redacted cells of one column, heading and rule included.
fn column_of(redactor: &mut Redactor, cells: &[&str], carries_on: &[bool]) -> Vec<String> {
    let heading = cells[0].to_ascii_lowercase();
    let is_serial = heading.contains("serial") || heading.split(' ').any(|word| word == "sn");
    let is_free_text = ["description", "alias"].contains(&heading.trim());
    let mut done = Vec::with_capacity(cells.len());
    // How much of this cell belongs to an identifier that began in the one above, and its stand-in.
    let mut carried = (0, String::new());
    for (row, cell) in cells.iter().enumerate() {
        let (taken, mut new) = std::mem::take(&mut carried);
        let own = &cell[taken..];
        let is_full = row > 1 && width(cell) >= width(cells[1]);
        let next = cells.get(row + 1).filter(|_| is_full && carries_on[row + 1]);
        match next.and_then(|next| straddling(redactor, own, next)) {
            _ if row > 1 && is_serial => new += &redactor.serial(own),
            _ if row > 1 && is_free_text => new += &redactor.description(own),
            Some((at, pseudonym)) => {
                let (head, tail) = pseudonym.split_at(pseudonym.len().min(own.len() - at.start));
                new += &(redactor.line(&own[..at.start]) + head);
                carried = (at.end - own.len(), tail.to_owned());
            }
            None => new += &redactor.line(own),
        }
        done.push(new);
    }
    done
}

/// An identifier that starts in one cell and ends in the next, within the two joined.
fn straddling(redactor: &mut Redactor, cell: &str, next: &str) -> Option<(Range<usize>, String)> {
    // A list of addresses fills its cells too, but each of those starts with a whole one.
    if redactor.replacements(next).first().is_some_and(|(at, _)| at.start == 0) {
        return None;
    }
    let mut found = redactor.replacements(&format!("{cell}{next}")).into_iter();
    found.find(|(at, _)| at.start < cell.len() && cell.len() < at.end)
}
