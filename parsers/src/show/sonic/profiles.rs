//! WRED profiles and buffer pools, from the text of either CLI or from the database.

use std::borrow::Cow;

use crate::output::Output;
use crate::show::ports::Os;
use crate::show::table;
use crate::text::{self, Line};
use crate::{Field, Subject, Value, grammar, number};

/// A key, its value and its line.
pub type Pair<'a> = (Cow<'a, str>, Cow<'a, str>, u32);

/// The pool that the stock configuration gives to lossless traffic.
const LOSSLESS_POOL: &str = "ingress_lossless_pool";

/// `Profile: NAME`, `Policy : NAME`, `Pool: NAME` or `Pool NAME:`, as the kind and the name.
fn heading<'a>(line: &Line<'a>) -> Option<(&'a str, &'a str)> {
    let mut words = line.text.split([' ', '\t', ':']).filter(|word| !word.is_empty());
    let kind = words.next().filter(|word| matches!(*word, "Profile" | "Policy" | "Pool"))?;
    Some((kind, words.next()?))
}

pub fn read<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], _: Os) {
    out.recognise();
    let mut parts = lines.chunk_by(|_, next| heading(next).is_none()).peekable();
    while let Some(part) = parts.next() {
        let Some((kind, name)) = heading(&part[0]) else { continue };
        let pair = |line: &Line<'a>| {
            let (key, value) = line.pair(':').or_else(|| line.pair(' '))?;
            (!key.starts_with('-')).then(|| (key.into(), value.into(), line.number))
        };
        let pairs: Vec<Pair> = part[1..].iter().filter_map(pair).collect();
        let is_whole = out.is_whole() || parts.peek().is_some() && !out.is_filtered();
        match kind {
            "Pool" => pool(out, name.into(), &pairs),
            _ => wred(out, (name.into(), part[0].number), &pairs, is_whole),
        }
    }
}

/// Bytes, from `1048576`, `26284032 bytes` or `200 KBytes`, which are of 1000 bytes.
fn bytes(text: &str) -> Option<Value<'static>> {
    let (count, unit) = number::leading(text)?;
    let scale = match unit {
        "" | "bytes" | "%" => 1.0,
        "KBytes" => 1000.0,
        _ => return None,
    };
    Some(number::plain(count * scale))
}

fn keep<'a>(out: &mut Output<'a, '_>, (key, value, line): &Pair<'a>) {
    let kept = bytes(value).unwrap_or_else(|| Value::Text(value.clone()));
    out.put(Field::Other, key.clone(), kept, *line);
}

/// RoCE is green, having no policer. A buffer profile has none of these keys, and is only kept.
pub fn wred<'a>(
    out: &mut Output<'a, '_>,
    (name, line): (Cow<'a, str>, u32),
    pairs: &[Pair<'a>],
    is_whole: bool,
) {
    out.about(Subject::Profile(name));
    let (mut marks, mut is_wred) = (None, false);
    for pair @ (key, value, line) in pairs {
        let field = match &*key.replace('-', "_") {
            "green_min_threshold" => Field::EcnMin,
            "green_max_threshold" => Field::EcnMax,
            "green_drop_probability" | "green_drop_rate" => Field::EcnProbability,
            "ecn" => {
                marks = Some((value.contains("all") || value.contains("green"), *line));
                continue;
            }
            _ => Field::Other,
        };
        is_wred |= field != Field::Other;
        match bytes(value) {
            Some(size) => out.put(field, key.clone(), size, *line),
            None => keep(out, pair),
        }
    }
    // With ECN, `wred_green_enable` only lets the curve mark. Without, the curve drops.
    let Some((marks, line)) = marks.or((is_wred && is_whole).then_some((false, line))) else {
        return;
    };
    let is_off =
        pairs.iter().find(|(key, value, _)| key == "wred_green_enable" && value == "false");
    let line = is_off.filter(|_| marks).map_or(line, |pair| pair.2);
    out.put(Field::EcnEnabled, "ecn", Value::Flag(marks && is_off.is_none()), line);
    out.put(Field::RedEnabled, "ecn", Value::Flag(!marks && is_wred && is_off.is_none()), line);
}

pub fn pool<'a>(out: &mut Output<'a, '_>, name: Cow<'a, str>, pairs: &[Pair<'a>]) {
    let is_lossless = name == LOSSLESS_POOL;
    out.about(Subject::Pool(name));
    for pair @ (key, value, line) in pairs {
        match bytes(value).filter(|_| key == "size") {
            Some(size) => {
                out.put(Field::PoolSize, "size", size, *line);
                out.put_text(
                    Field::PoolRole,
                    "name",
                    if is_lossless { "roce-ingress" } else { "" },
                    *line,
                );
            }
            None => keep(out, pair),
        }
    }
}

/// The headroom pool's watermark stands under the name of the pool that it belongs to.
pub fn pool_peaks<'a>(out: &mut Output<'a, '_>, lines: &[Line<'a>], _: Os) {
    let mut is_shared = true;
    for line in lines {
        if line.text.ends_with(':') {
            is_shared = text::first_word(line.text) == "Shared";
        }
        let Some((name, peak)) = line.pair(' ') else { continue };
        let Some(count) = grammar::counter(peak) else { continue };
        out.about(Subject::Pool(name.into()));
        out.recognise();
        match is_shared {
            true => out.put(Field::PoolPeak, "Bytes", Value::Count(count), line.number),
            false => table::keep(out, "headroom", peak, line.number),
        }
    }
}
