//! A command line as typed, reduced to the programs that it runs.

mod expand;
mod lex;
pub mod options;
mod script;
mod wrappers;

use std::borrow::Cow;

use crate::text::narrow;

pub type Word<'a> = Cow<'a, str>;

/// One program run, without its `sudo`, `watch`, quotes or pipes.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Command<'a> {
    /// Without its folder.
    pub program: Word<'a>,
    pub args: Vec<Word<'a>>,
    /// `NAME=value` words before the program.
    pub environment: Vec<Word<'a>>,
    /// The words of a `numactl` or `taskset` before the program.
    pub pinning: Vec<Word<'a>>,
    /// Some of what it printed may be hidden, so what is absent is unknown.
    pub filtered: bool,
    /// It runs an unknown number of times.
    pub repeats: bool,
    /// The same for the commands that one loop repeats.
    pub loop_number: usize,
    /// The host that `ssh` runs it on.
    pub remote: Option<Word<'a>>,
    /// The file that takes its output in place of the terminal.
    pub writes_to: Option<Word<'a>>,
}

/// The programs that the line runs, in order, with loops over literal lists unrolled.
pub fn parse(line: &str) -> Vec<Command<'_>> {
    let mut commands = script::commands(line, 0);
    // A switch's `clear counters` is not the shell's `clear`.
    let wipes_screen = |it: &Command| it.program == "clear" && it.operands().next().is_none();
    commands.retain(|command| !command.is(&["sleep", "true", ":"]) && !wipes_screen(command));
    let plain_cat = |c: &Command| {
        c.program == "cat" && c.prints_file("/sys/") && !c.filtered && c.writes_to.is_none()
    };
    commands.dedup_by(|next, last| {
        // Nothing separates what they print, so they are read as one.
        let joins = plain_cat(last) && plain_cat(next) && last.remote == next.remote;
        if joins {
            last.args.append(&mut next.args);
        }
        joins
    });
    if commands.len() > 1 {
        commands.retain(|command| command.program != "cd");
    }
    commands
}

/// The word, unless it depends on a variable whose value was not typed.
pub fn literal<'a>(word: &Word<'a>) -> Option<Word<'a>> {
    (!word.bytes().any(|byte| matches!(byte, b'$' | b'`' | b'<' | b'*' | b'{')))
        .then(|| word.clone())
}

/// What follows `option` in the argument, if that is nothing or `=` and a value.
#[inline]
fn after_option<'w>(arg: &'w str, option: &str) -> Option<&'w str> {
    let ends_there = matches!(arg.as_bytes().get(option.len()..)?, [] | [b'=', ..]);
    ends_there.then(|| arg.strip_prefix(option))?
}

impl<'a> Command<'a> {
    pub fn is(&self, programs: &[&str]) -> bool {
        programs.contains(&self.program.as_ref())
    }

    /// Whether any of these words is an argument, alone or before `=`.
    pub fn has(&self, words: &[&str]) -> bool {
        self.args.iter().any(|arg| words.iter().any(|word| after_option(arg, word).is_some()))
    }

    /// The literal word that follows any of these, or its `=`.
    pub fn value_of(&self, options: &[&str]) -> Option<Word<'a>> {
        let value = self.args.iter().enumerate().find_map(|(at, arg)| {
            match options.iter().find_map(|option| after_option(arg, option))? {
                "" => self.args.get(at + 1).cloned(),
                joined => narrow(arg, |arg| arg.get(arg.len() - joined.len() + 1..)),
            }
        });
        literal(&value?)
    }

    /// The arguments that do not start with a dash.
    pub fn operands(&self) -> impl Iterator<Item = &Word<'a>> + Clone {
        self.args.iter().filter(|arg| !arg.starts_with('-'))
    }

    /// Whether it prints a file whose path contains `part`.
    pub fn prints_file(&self, part: &str) -> bool {
        self.is(&["cat", "grep", "egrep", "head", "tail", "more", "less"])
            && self.operands().any(|path| path.contains(part))
    }

    fn into_owned(self) -> Command<'static> {
        let own = |word: Word| Cow::Owned(word.into_owned());
        Command {
            program: own(self.program),
            args: self.args.into_iter().map(own).collect(),
            environment: self.environment.into_iter().map(own).collect(),
            pinning: self.pinning.into_iter().map(own).collect(),
            filtered: self.filtered,
            repeats: self.repeats,
            loop_number: self.loop_number,
            remote: self.remote.map(own),
            writes_to: self.writes_to.map(own),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(line: &str) -> Vec<String> {
        let spell = |c: &Command| format!("{} {}", c.program, c.args.join(" ")).trim().to_owned();
        parse(line).iter().map(spell).collect()
    }

    #[test]
    fn wrappers_and_quotes_fall_away() {
        for line in [
            "sudo -n -u root /usr/sbin/ethtool -S 'eth0'",
            "LC_ALL=C timeout 30 ethtool -S eth0 2>&1",
            "watch -d -n 1 \"ethtool -S eth0 | grep 'a|b'\"",
            "sudo docker exec -it -u root trainer ethtool -S eth0",
            "sudo sh -c 'ethtool -S eth0' # counters",
            "N=eth0; cd /tmp && ethtool -S ${N}",
            "while true; do ethtool -S eth0; sleep 5; done",
        ] {
            assert_eq!(spelled(line), ["ethtool -S eth0"], "{line}");
        }
    }

    #[test]
    fn loops_and_braces_are_unrolled() {
        assert_eq!(
            spelled("for i in eth{0..1}; do ethtool $i; done"),
            ["ethtool eth0", "ethtool eth1"]
        );
        assert_eq!(
            spelled("for p in $(seq 3 4); do cat /sys/{x,y}/$p; done"),
            ["cat /sys/x/3 /sys/y/3 /sys/x/4 /sys/y/4"]
        );
    }

    #[test]
    fn only_pipes_that_drop_lines_filter() {
        let filtered = |line| parse(line)[0].filtered;
        assert!(filtered("ethtool -S x | grep pause | tee log"));
        assert!(filtered("for i in a b; do ethtool -S $i; done | head"));
        assert!(!filtered("ethtool -S x 2>&1 | tee log"));
    }

    #[test]
    fn ssh_names_the_device() {
        let commands = parse("for h in a b; do ssh -p 22 ops@$h 'sudo date'; done");
        let hosts: Vec<_> = commands.iter().map(|c| (c.remote.as_deref(), &*c.program)).collect();
        assert_eq!(hosts, [(Some("a"), "date"), (Some("b"), "date")]);
    }

    #[test]
    fn a_huge_loop_is_left_rolled() {
        let line =
            "for a in {1..999}; do for b in {1..999}; do ethtool {1..999}{1..999}$a$b; done; done";
        assert!(parse(line).len() <= 1024);
    }
}
