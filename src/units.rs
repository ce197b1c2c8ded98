//! Numbers as people read them.

/// Two or three significant digits, with no trailing zeros.
fn brief(number: f64) -> String {
    let decimals = match number.abs() {
        size if size >= 100.0 || size == 0.0 => 0,
        size if size >= 1.0 => 1,
        size => (1.0 - size.log10().floor()).min(9.0) as usize,
    };
    let text = format!("{number:.decimals$}");
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

pub fn percent(share: f64) -> String {
    let percent = share * 100.0;
    if (10.0..99.0).contains(&percent) {
        format!("{percent:.0}%")
    } else {
        format!("{}%", brief(percent))
    }
}

/// For a share that was not measured.
pub fn percent_at_most(bound: f64) -> String {
    format!("at most {}", percent(bound))
}

/// In binary units, as NVUE prints them.
pub fn size(bytes: f64) -> String {
    let units = ["bytes", "KB", "MB", "GB", "TB"];
    let power = (bytes.abs().max(1.0).log(1024.0) as usize).min(units.len() - 1);
    format!("{} {}", brief(bytes / 1024f64.powi(power as i32)), units[power])
}

pub fn count(count: f64) -> String {
    let digits = format!("{:.0}", count.abs());
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}{}", if count < 0.0 { "-" } else { "" }, groups.join(","))
}

pub fn gbps(rate: f64) -> String {
    format!("{} Gb/s", brief((rate * 1000.0).round() / 1000.0))
}

pub fn seconds(seconds: f64) -> String {
    match seconds {
        ..120.0 => format!("{} s", brief(seconds)),
        ..7200.0 => format!("{} min", brief(seconds / 60.0)),
        _ => format!("{} h", brief(seconds / 3600.0)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_and_large_numbers_keep_their_meaning() {
        assert_eq!([0.0, 0.000_032, 0.473, 0.999].map(percent), ["0%", "0.0032%", "47%", "99.9%"]);
        assert_eq!([288.0, 150_000.0, 15e6].map(size), ["288 bytes", "146 KB", "14.3 MB"]);
        assert_eq!([0.0, 999.0, 1_234_567.0].map(count), ["0", "999", "1,234,567"]);
        assert_eq!([20.0, 600.0].map(seconds), ["20 s", "10 min"]);
    }
}
