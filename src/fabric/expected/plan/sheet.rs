//! A plan saved from a spreadsheet: one row for each cable.

use super::{Cable, End, Flaw, speed};

const HOW: &str = "name the columns as in `device,port,peer device,peer port,speed`";
/// A title and a legend may stand above the headings.
const MOST_ROWS_ABOVE: usize = 10;

/// Where each thing stands in a row.
struct Columns {
    ends: [(usize, usize); 2],
    speed: Option<usize>,
}

struct Row {
    line: u64,
    cells: Vec<String>,
}

pub fn cables(text: &str) -> Result<Vec<Cable>, Flaw> {
    let rows = rows(text)?;
    let headed = rows.iter().take(MOST_ROWS_ABOVE).enumerate();
    let found = headed.filter_map(|(at, row)| Some((at + 1, by_headings(&row.cells)?))).next();
    let (above, columns) = match (found, rows.first()) {
        (Some(found), _) => found,
        (None, None) => return Ok(Vec::new()),
        (None, Some(first)) => {
            let unknown = || (first.line, format!("no device and port columns were found: {HOW}"));
            (0, by_position(&first.cells).ok_or_else(unknown)?)
        }
    };
    let headings = above.checked_sub(1).map(|at| &rows[at].cells);
    let listed = rows[above..].iter().filter(|row| Some(&row.cells) != headings);
    listed.filter_map(|row| cable(row, &columns).transpose()).collect()
}

/// Spreadsheets part cells with a comma, a semicolon or a tab, according to locale and menu.
fn rows(text: &str) -> Result<Vec<Row>, Flaw> {
    let opening = || text.lines().take(MOST_ROWS_ABOVE).flat_map(str::bytes);
    let often = |mark: &u8| opening().filter(|byte| byte == mark).count();
    let delimiter = [b'\t', b';', b','].into_iter().max_by_key(often).unwrap_or(b',');
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let mut rows = Vec::new();
    for record in builder.from_reader(text.as_bytes()).into_records() {
        let record = record.map_err(|error| (1, error.to_string()))?;
        let (start, line) = record.position().map_or((0, 1), |at| (at.byte() as usize, at.line()));
        // The reader's position is before the empty lines that it skips.
        let line = line + text[start..].bytes().take_while(|&byte| byte == b'\n').count() as u64;
        let cells: Vec<_> = record.iter().map(|cell| cell.trim().to_owned()).collect();
        if cells.iter().any(|cell| !cell.is_empty()) && !cells[0].starts_with("# ") {
            rows.push(Row { line, cells });
        }
    }
    Ok(rows)
}

/// The first device column goes with the first port column, and the second with the second.
fn by_headings(cells: &[String]) -> Option<Columns> {
    const PORT: [&str; 6] = ["port", "interface", "intf", "iface", "nic", "termination"];
    const DEVICE: [&str; 13] = [
        "device",
        "host",
        "switch",
        "node",
        "server",
        "leaf",
        "spine",
        "peer",
        "neighbo",
        "source",
        "destination",
        "from",
        "to",
    ];
    /// As in `Port type` and `Switch rack`.
    const OTHER: [&str; 13] = [
        "type", "rack", "model", "role", "location", "desc", "label", "serial", "mac", "speed",
        "optic", "status", "address",
    ];
    let headings: Vec<_> = cells.iter().map(|cell| cell.to_lowercase()).collect();
    let has = |at: usize, words: &[&str]| {
        let is_in = |word: &&str| {
            if word.len() > 2 { headings[at].contains(word) } else { headings[at] == *word }
        };
        words.iter().any(is_in)
    };
    let named = || (0..cells.len()).filter(|&at| !has(at, &OTHER));
    let ports: Vec<_> = named().filter(|&at| has(at, &PORT)).collect();
    let devices: Vec<_> = named().filter(|&at| has(at, &DEVICE) && !has(at, &PORT)).collect();
    match (&devices[..], &ports[..]) {
        (&[a, b], &[of_a, of_b]) => Some(Columns {
            ends: [(a, of_a), (b, of_b)],
            speed: (0..cells.len()).find(|&at| has(at, &["speed", "gbps", "gb/s"])),
        }),
        _ => None,
    }
}

/// With no headings, the order is that of [`HOW`]. A port's name has a number in it.
fn by_position(cells: &[String]) -> Option<Columns> {
    let is_port = |at: usize| cells[at].contains(|c: char| c.is_ascii_digit());
    (matches!(cells.len(), 4 | 5) && is_port(1) && is_port(3))
        .then_some(Columns { ends: [(0, 1), (2, 3)], speed: Some(4) })
}

/// `None` for a spare port, or a line that only heads a rack.
fn cable(row: &Row, columns: &Columns) -> Result<Option<Cable>, Flaw> {
    let cell = |at: usize| row.cells.get(at).map_or("", String::as_str);
    let ends = columns
        .ends
        .map(|(device, port)| End { device: cell(device).into(), port: cell(port).into() });
    let fail = |cause| Err((row.line, cause));
    if ends.iter().any(|end| end.device.contains('\n') || end.port.contains('\n')) {
        return fail("a name runs over several lines: is a quote not closed?".into());
    }
    if let Some(end) = ends.iter().find(|end| end.to_string().contains(char::is_control)) {
        return fail(format!("{:?} holds a control character", end.to_string()));
    }
    if row.cells.len() > 1 && columns.ends.iter().any(|&(device, _)| device >= row.cells.len()) {
        return fail(format!("this row has only {} cells", row.cells.len()));
    }
    if ends.iter().any(|end| end.device.is_empty() && end.port.is_empty()) {
        return Ok(None);
    }
    for end in &ends {
        match (&*end.device, &*end.port) {
            ("", port) => return fail(format!("port {port} has no device: fill in merged cells")),
            (device, "") => return fail(format!("{device} has no port")),
            _ => {}
        }
    }
    let given = columns
        .speed
        .map(cell)
        .filter(|it| !["", "-", "n/a", "auto"].contains(&&*it.to_lowercase()));
    let speed = given.map(speed).transpose().map_err(|cause| (row.line, cause))?;
    Ok(Some(Cable { ends, speed, line: row.line }))
}
