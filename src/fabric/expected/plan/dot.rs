//! The part of Graphviz's language that PTM's `topology.dot` uses: `"leaf01":"swp1" -- "spine01":"swp3"`.

use std::sync::LazyLock;

use regex::Regex;

use super::{Cable, End, Flaw};

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?sx)
        (?<comment> (?: \# | // ) [^\n]* | /\* .*? \*/ )
        | " (?<quoted> (?: [^"\\\n] | \\. )* ) "
        | (?<word> [\w.]+ (?: [-/] [\w.]+ )* )
        | -- | -> | \S"#;
    Regex::new(pattern).expect("a fixed pattern")
});

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Name(&'a str),
    Mark(&'a str),
}

use Token::{Mark, Name};

fn tokens(text: &str) -> impl Iterator<Item = (Token<'_>, u64)> {
    let (mut line, mut counted) = (1, 0);
    TOKEN.captures_iter(text).filter(|it| it.name("comment").is_none()).map(move |found| {
        let whole = found.get_match();
        line += text[counted..whole.start()].matches('\n').count() as u64;
        counted = whole.start();
        let name = found.name("quoted").or(found.name("word"));
        (name.map_or(Mark(whole.as_str()), |name| Name(name.as_str())), line)
    })
}

pub fn is_graph(text: &str) -> bool {
    let opening: Vec<_> = tokens(text).take(4).map(|(token, _)| token).collect();
    let is_keyword = |word: &str| ["graph", "digraph"].contains(&&*word.to_ascii_lowercase());
    opening.iter().any(|token| matches!(token, Name(word) if is_keyword(word)))
        && opening.contains(&Mark("{"))
}

pub fn cables(text: &str) -> Result<Vec<Cable>, Flaw> {
    let (tokens, lines): (Vec<_>, Vec<_>) = tokens(text).unzip();
    let (mut cables, mut at, mut depth) = (Vec::<Cable>::new(), 0, 0);
    while let Some(&line) = lines.get(at) {
        let fail = |cause: &str| Err((line, cause.to_owned()));
        at += match tokens[at..] {
            [Name(a), Mark(":"), Name(b), Mark("--" | "->"), Name(c), Mark(":"), Name(d), ..] => {
                let end =
                    |device: &str, port: &str| End { device: device.into(), port: port.into() };
                cables.push(Cable { ends: [end(a, b), end(c, d)], speed: None, line });
                7
            }
            [Mark("["), ..] => {
                // Attributes tune BFD, LLDP or a drawing, and say nothing of the cable.
                let is_bracket = |token: &Token| matches!(token, Mark("[" | "]" | "--" | "\""));
                match tokens[at + 1..].iter().position(is_bracket) {
                    Some(length) if tokens[at + 1 + length] == Mark("]") => length + 2,
                    _ => return fail("this `[` is not closed by `]`, or a quote inside it is not"),
                }
            }
            [Name(_), Mark(":"), ..] | [Mark("--" | "->" | ":"), ..] => {
                return fail(r#"a cable is written "device":"port" -- "device":"port""#);
            }
            [Mark(brace @ ("{" | "}")), ..] => {
                depth += if brace == "{" { 1 } else { -1 };
                1
            }
            [Name(_) | Mark("=" | ";" | ","), ..] => 1,
            [Mark("\""), ..] => return fail("a quote is not closed"),
            [Mark(other), ..] => return fail(&format!("`{other}` does not belong here")),
            [] => break,
        };
    }
    match lines.last() {
        Some(&last) if depth > 0 => Err((last, "the file ends before its closing `}`".into())),
        _ => Ok(cables),
    }
}
