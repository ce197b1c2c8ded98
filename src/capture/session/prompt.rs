//! Recognises a line on which someone typed a command.

use super::prompt_clock::without_clock;
use super::switch_cli;
use crate::capture::{names, programs};
use crate::platform::vocabulary;

const LONGEST_PROMPT: usize = 200;
/// What a collecting script prints above each output. Only the next heading ends the output.
const SCRIPT_HEADING: &str = "### cmd:";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Prompt<'a> {
    /// The prompt itself, up to its sign. Empty for a command that only labels its output.
    pub text: &'a str,
    pub host: Option<&'a str>,
    pub command: &'a str,
}

impl<'a> Prompt<'a> {
    /// This prompt on another line. A log repeats one for thousands of commands.
    pub fn again(self, line: &'a str) -> Option<Self> {
        let rest = line.strip_prefix(self.text).filter(|_| self.host.is_some())?;
        let command = rest.trim();
        let is_certain = match self.text.as_bytes().contains(&b'@') {
            true => rest.starts_with(' '),
            false => self.text.ends_with('#'),
        };
        (is_certain && !command.ends_with('`'))
            .then(|| Self { command: unemphasised(command), ..self })
    }

    /// On a console the kernel prints beside a prompt at which nothing was typed.
    pub fn without_kernel_message(self) -> (Self, Option<&'a str>) {
        let uptime = self.command.strip_prefix('[').and_then(|rest| rest.split_once("] "));
        match uptime.map(|(seconds, _)| seconds.trim_start().parse::<f64>()) {
            Some(Ok(_)) => (Self { command: "", ..self }, Some(self.command)),
            _ => (self, None),
        }
    }
}

/// A shell's prompt, and the command after it.
pub(super) fn shell(line: &str) -> Option<Prompt<'_>> {
    let line = line.trim_ascii_start();
    if line.starts_with(['-', '`'])
        && let Some(heading) = switch_cli::section(line)
    {
        return Some(heading);
    }
    let signed = memchr::memchr3(b'$', b'#', b'>', line.as_bytes()).is_some()
        || line.starts_with(['[', '+', '❯', '➜'])
        || line.contains('%');
    if !signed {
        return None;
    }
    let line = without_clock(unemphasised(line.trim_end()));
    let bare = without_environments(line);
    let (host, command) =
        bracketed(bare).or_else(|| user_at_host(bare)).or_else(|| without_user(bare))?;
    Some(Prompt {
        text: line[..line.len() - command.len()].trim_end(),
        host: host.filter(|host| names::short(host) != "localhost"),
        command: unemphasised(command.trim()),
    })
}

pub(super) fn unemphasised(text: &str) -> &str {
    let inside = |mark| text.strip_prefix(mark)?.strip_suffix(mark);
    inside("**").or_else(|| inside("`")).map_or(text, |text| text.trim_matches('`'))
}

/// Drops `(base) ` and the like.
fn without_environments(mut line: &str) -> &str {
    while let Some((name, rest)) = line.strip_prefix('(').and_then(|rest| rest.split_once(')'))
        && !name.contains(' ')
    {
        line = rest.trim_start();
    }
    line
}

type Found<'a> = Option<(Option<&'a str>, &'a str)>;

fn split_host(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !names::is_host_character(c)).unwrap_or(text.len()))
}

/// `[ops@gpu1 ~]$`, `[gpu1 tmp]#` and `[root@esx1:~]`.
fn bracketed(line: &str) -> Found<'_> {
    let (inside, rest) = line.strip_prefix('[')?.split_once(']')?;
    let after_user = inside.rsplit_once('@').map(|(_, rest)| rest);
    let (host, place) = split_host(after_user.unwrap_or(inside));
    let signed = rest.trim_start().strip_prefix(['$', '#', '%']);
    let command = match after_user {
        Some(_) if place.starts_with(":~") || place.starts_with(":/") => signed.unwrap_or(rest),
        Some(_) => signed?,
        None => signed.filter(|command| programs::is_command(command.trim_start()))?,
    };
    Some((names::is_valid(host).then_some(host), command))
}

/// `cumulus@leaf01:mgmt:~$`, `ops@gpu1 ~ %`, `ops@gpu1 ~>` and `admin@spine1#`.
fn user_at_host(line: &str) -> Found<'_> {
    let (user, mut rest) = line.split_once('@')?;
    if user.is_empty() || !user.chars().all(|c| c.is_alphanumeric() || "._-\\+".contains(c)) {
        return None;
    }
    // A directory account is itself `name@domain`.
    if let Some(after) = split_host(rest).1.strip_prefix('@') {
        rest = after;
    }
    let (host, rest) = split_host(rest);
    let (place, command) = rest.split_at(rest.find(['$', '#', '%', '>'])?);
    let (sign, command) = command.split_at(1);
    let spaced = command.is_empty() || command.starts_with([' ', '\t']);
    let fits = match place.as_bytes() {
        [] if sign == ">" => spaced && !host.contains('.'),
        [] => spaced || programs::is_command(command),
        [b':', b' ', b'~' | b'/', ..] => spaced,
        [b':', b' ', _, ..] => false,
        [b':', ..] => spaced || sign == "$" || sign == "#",
        [b' ' | b'(', ..] => spaced && !place.contains("  ") && place.split(' ').count() <= 4,
        _ => false,
    };
    let fits = fits && place.len() < LONGEST_PROMPT && !place.contains('<');
    (fits && names::is_valid(host)).then_some((Some(host), command))
}

fn without_user(line: &str) -> Found<'_> {
    let certain = [SCRIPT_HEADING, "└─$", "└─#", "❯"];
    if let Some(command) = certain.iter().find_map(|sign| line.strip_prefix(sign)) {
        return Some((None, command));
    }
    if let Some(rest) = line.strip_prefix('➜') {
        let rest = rest.trim_start().split_once(' ').map_or("", |(_folder, rest)| rest);
        let branch = rest.strip_prefix("git:(").and_then(|rest| rest.split_once(')'));
        return Some((None, branch.map_or(rest, |(_, rest)| rest.trim_start_matches([' ', '✗']))));
    }
    if let Some(command) = line.strip_prefix("+ ").filter(|text| programs::is_command(text)) {
        return Some((None, command));
    }
    let at = line.find(['$', '#', '%', '>']).filter(|&at| at < LONGEST_PROMPT)?;
    let (before, sign, command) = (line[..at].trim_end(), &line[at..=at], &line[at + 1..]);
    let spaced = command.is_empty() || command.starts_with(' ');
    let known = programs::is_command(command.trim_start());
    let (name, place) = split_host(before);
    let is_path = |text: &str| text.starts_with(['~', '/']) && !text.contains([' ', ':']);
    let is_shell = ["sh", "bash", "zsh", "ksh"].iter().any(|shell| {
        let version = before.trim_start_matches('-').strip_prefix(shell);
        version.is_some_and(|version| version.chars().all(|c| "-.0123456789".contains(c)))
    });
    let is_windows = before.starts_with("PS ") || before.get(1..3) == Some(":\\");
    let anonymous = match sign {
        ">" => is_windows,
        "$" if before.is_empty() => spaced && !command.trim_start().starts_with(char::is_numeric),
        "$" | "#" if is_shell || is_path(before) => spaced,
        _ => before.is_empty(),
    };
    if anonymous && (known || !before.is_empty() || sign == "$") || before.is_empty() && known {
        return Some((None, command));
    }
    let has_folder = place.strip_prefix(':').is_some_and(is_path) && spaced && sign != "%";
    let is_mode = place.is_empty() || place.trim_start().starts_with(['(', '[', '~']);
    let fits = has_folder || is_mode && known || switch_cli::is_prompt(line);
    let is_account =
        || ["root", "user", "admin"].contains(&name) || vocabulary::is_factory_name(name);
    (fits && names::is_valid(name)).then(|| ((!is_account()).then_some(name), command))
}
