//! Programs that only run another: `sudo`, `watch`, `ssh` and their like.

use super::{Command, Word, expand, literal, options, script};
use crate::text::narrow;

/// Each wrapper, the letters of its options that take a value, and its operands before the command.
const WRAPPERS: &[(&str, &str, usize)] = &[
    ("sudo", "ugpCDhRT", 0),
    ("doas", "u", 0),
    ("env", "uC", 0),
    ("time", "fo", 0),
    ("command", "", 0),
    ("exec", "", 0),
    ("nohup", "", 0),
    ("nice", "n", 0),
    ("stdbuf", "ioe", 0),
    ("timeout", "sk", 1),
    ("chroot", "", 1),
    ("nsenter", "tSG", 0),
    ("numactl", "CNimp", 0),
    ("taskset", "c", 0),
    ("watch", "n", 0),
    ("sh", "", 0),
    ("bash", "", 0),
    ("sonic-cli", "", 0),
];

pub fn assignment(word: &str) -> Option<(&str, &str)> {
    word.split_once('=')
        .filter(|(name, _)| !name.is_empty() && name.chars().all(expand::is_name_part))
}

/// Appends the commands that these words come down to.
pub fn unwrap<'a>(mut words: Vec<Word<'a>>, depth: usize, commands: &mut Vec<Command<'a>>) {
    let (mut environment, mut pinning) = (Vec::new(), Vec::new());
    loop {
        let assignments = words.iter().take_while(|word| assignment(word).is_some()).count();
        environment.extend(words.drain(..assignments));
        let Some(program) = words.first().and_then(|path| narrow(path, |p| p.rsplit('/').next()))
        else {
            return;
        };
        let Some(start) = wrapped_at(&program, &words) else {
            words.remove(0);
            return commands.push(Command {
                program,
                args: words,
                environment,
                pinning,
                ..Command::default()
            });
        };
        if !matches!(&*program, "watch" | "ssh" | "sh" | "bash" | "sonic-cli") {
            let pins = matches!(&*program, "numactl" | "taskset");
            pinning.extend(words.drain(..start).filter(|_| pins));
            continue;
        }
        // These hand their words to a shell, which splits them again.
        let line = words[start..].join(" ");
        let target = options::ssh(&words[1..]).filter(|_| program == "ssh");
        let remote = target.and_then(|(host, _)| literal(&Word::Owned(host.to_owned())));
        return commands.extend(script::commands(&line, depth + 4).into_iter().map(|inner| {
            let mut inner = inner.into_owned();
            inner.repeats |= program == "watch";
            // It shows one screenful.
            inner.filtered |= program == "watch";
            inner.remote = inner.remote.or_else(|| remote.clone());
            inner
        }));
    }
}

/// Where the wrapped command starts, if this is a wrapper and it has one.
fn wrapped_at(program: &str, words: &[Word]) -> Option<usize> {
    if program == "ip" && words.get(2).is_some_and(|word| word == "exec") {
        return (words.len() > 4).then_some(4);
    }
    let (at, valued, operands) = match program {
        "ssh" => {
            let command = options::ssh(&words[1..])?.1;
            return (!command.is_empty()).then_some(words.len() - command.len());
        }
        // On a switch, `sh int status` is short for `show`.
        "sh" if words
            .get(1)
            .is_some_and(|word| word.bytes().all(|it| it.is_ascii_alphabetic())) =>
        {
            return None;
        }
        "docker" | "podman" if words.get(1).is_some_and(|verb| verb == "exec") => (2, "euw", 1),
        _ => WRAPPERS.iter().find(|(name, ..)| *name == program).map(|&(_, a, b)| (1, a, b))?,
    };
    let at = words.len() - options::operands(&words[at..], valued).len();
    Some(at + operands).filter(|&start| start < words.len())
}
