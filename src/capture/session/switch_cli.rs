//! The prompts of a switch's own CLI, and the headings of its tech-support file.

use super::prompt::Prompt;
use crate::capture::names;

const READS: [&str; 3] = ["show ", "sho ", "sh "];
const OTHERS: [&str; 6] = ["clear ", "conf", "terminal ", "term ", "enable", "write"];
const RULE: &str = "-------";

/// `leaf1#show version`, `leaf1>sh int`, `spine1(s1)#` and `leaf1(config-if)# mtu 9000`.
pub(super) fn is_prompt(line: &str) -> bool {
    let Some((before, command)) = line.split_once(['#', '>']) else { return false };
    let (name, mode) = before.split_at(before.find('(').unwrap_or(before.len()));
    let is_privileged = line[before.len()..].starts_with('#');
    let starts = |words: &[&str]| words.iter().any(|it| command.trim_start().starts_with(it));
    // Sites give long commands short names of their own.
    let is_alias = is_privileged
        && names::is_evident(name)
        && command.split(' ').next().is_some_and(|it| it.bytes().all(|it| it.is_ascii_lowercase()));
    let fits = starts(&READS) || is_privileged && (starts(&OTHERS) || mode.starts_with("(conf"));
    let is_mode = mode.is_empty() || mode.ends_with(')') && !mode.contains(' ');
    (fits || is_alias) && is_mode && names::is_valid(name)
}

/// A command between rules of dashes, or between back quotes.
pub(super) fn section(line: &str) -> Option<Prompt<'_>> {
    let line = line.trim_end();
    let (text, command) = match line.strip_prefix(RULE) {
        Some(rest) => {
            (&line[..RULE.len()], rest.strip_suffix(RULE)?.trim_matches('-').strip_prefix(' ')?)
        }
        None => (line.get(..1)?, line.strip_prefix('`')?.strip_suffix('`')?),
    };
    let is_command = command.starts_with(READS[0]) || text == RULE && command.starts_with("bash ");
    is_command.then_some(Prompt { text, host: None, command: command.trim_end() })
}

/// Whether a heading of dashes may come before the next prompt.
pub(super) fn has_sections(last: &Prompt) -> bool {
    last.text == RULE || last.command.contains(" tech")
}
