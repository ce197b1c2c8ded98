//! What mail, tickets and logins put around the output.

/// The depth of `>` quoting, and the line without it.
pub(super) fn unquote(line: &str) -> (usize, &str) {
    let (mut depth, mut rest) = (0, line);
    while let Some(after) = rest.strip_prefix('>') {
        (depth, rest) = (depth + 1, after.strip_prefix(' ').unwrap_or(after));
    }
    (depth, rest)
}

/// What follows a Markdown, Jira or HTML code fence at the start of a line.
pub(super) fn after_fence(line: &str) -> Option<&str> {
    let line = line.trim_ascii_start();
    let rest = match line.as_bytes() {
        [b'`', b'`', b'`', ..] => line.trim_start_matches('`'),
        [b'~', b'~', b'~', rest @ ..] if !rest.starts_with(b"~") => &line[3..],
        [b'{', ..] if line.starts_with("{code") || line.starts_with("{noformat") => {
            return Some(line.split_once('}')?.1);
        }
        [b'<', ..] => return ["<pre>", "</pre>"].iter().find_map(|tag| line.strip_prefix(tag)),
        _ => return None,
    };
    let is_language = rest.trim().chars().all(|c| c.is_ascii_alphabetic() || c == '-');
    Some(if is_language { "" } else { rest })
}

/// What precedes a fence that ends a line, as chat clients write it.
pub(super) fn before_fence(line: &str) -> Option<&str> {
    match line.as_bytes().last()? {
        b'`' => line.strip_suffix("```"),
        b'}' => line.strip_suffix("{code}").or_else(|| line.strip_suffix("{noformat}")),
        b'>' => line.strip_suffix("</pre>"),
        _ => None,
    }
}

/// A line that ends whatever output came before it.
pub(super) fn is_boundary(line: &str) -> bool {
    match line.as_bytes().first() {
        Some(b'=') => line.starts_with("=~=~=~"),
        Some(b'S') => line.starts_with("Script started on ") || line.starts_with("Script done on "),
        Some(b'l') => line.trim_end() == "logout",
        _ => is_disconnection(line),
    }
}

pub(super) fn is_disconnection(line: &str) -> bool {
    line.starts_with("Connection to ") && line.contains(" closed")
        || line.starts_with("ssh: connect to host ")
        || line.starts_with("ssh: Could not resolve ")
}

/// A line that comes before a command's output and is no part of it.
pub(super) fn is_preamble(line: &str) -> bool {
    let starts = ["login as:", "Last login:", "Warning: Permanently added ", "[sudo] password "];
    matches!(line.trim(), "" | "exit")
        || starts.iter().any(|start| line.starts_with(start))
        || line.starts_with("Password:")
        || line.contains("'s password:")
}

/// Whether a last line with no newline is whole all the same. Any other may have lost digits,
/// a unit or the rest of a name.
pub(super) fn is_complete(line: &str) -> bool {
    #[rustfmt::skip]
    const FINAL_WORDS: [&str; 12] = [
        "enabled", "disabled", "on", "off", "up", "down", "yes", "true", "false", "unlimited",
        "ethernet", "infiniband",
    ];
    let Some(word) = line.split_whitespace().next_back() else { return true };
    word.ends_with(['}', ']', ')'])
        || word.ends_with("---")
        || FINAL_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Word processors turn the dashes and quotes of a command into their own.
pub(super) fn plain_punctuation(command: &str) -> String {
    if command.is_ascii() {
        return command.to_owned();
    }
    let command = command.replace(" –", " -").replace(" —", " --");
    command.replace(['“', '”'], "\"").replace(['‘', '’'], "'")
}
