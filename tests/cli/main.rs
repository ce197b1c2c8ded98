//! The binary as its user meets it, and the manual's word against the binary's.

mod ask;
mod bad_input;
mod cabling;
mod generated;
mod layers;
mod manual;
mod platforms;
mod program_files;
mod rules;
mod site_rules;
mod terminal;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const BINARY: &str = env!("CARGO_BIN_EXE_roce-triage");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");

const FAULTY: &str = "\
cumulus@leaf01:~$ nv show qos roce
        operational  applied
------  -----------  -------
enable  off          off
";

/// One reading, which can prove neither a fault nor health.
const UNDECIDED: &str = "\
ops@gpu01:~$ ethtool -S eth2
NIC statistics:
     rx_prio3_bytes: 100
     rx_prio3_pause: 0
";

/// An empty folder to work in.
struct Desk(tempfile::TempDir);

#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let desk = Self::new();
        desk.write(name, content);
        desk
    }

    fn with_samples() -> Self {
        let desk = Self::new();
        for file in files_under(ROOT, "samples") {
            desk.write(&file, fs::read(Path::new(ROOT).join(&file)).unwrap());
        }
        desk
    }

    fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).stdin(Stdio::null()).env("TERM", "xterm");
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLUMNS"] {
            command.env_remove(name);
        }
        command
    }

    fn triage(&self, arguments: &str) -> Ran {
        Ran::of(self.command(BINARY).args(arguments.split_whitespace()))
    }
}

impl Ran {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let (stdout, stderr) = (text(output.stdout), text(output.stderr));
        Self { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    /// Exit status 2, no result, and a complaint with all of these words.
    #[track_caller]
    fn refuses(self, words: &[&str]) {
        let Self { stdout, stderr, .. } = self.exits(2);
        assert_eq!(stdout, "");
        assert!(words.iter().all(|words| stderr.contains(words)), "not all of {words:?}: {stderr}");
    }

    #[track_caller]
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// Relative to the root.
fn files_under(root: impl AsRef<Path>, folder: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(root.as_ref().join(folder)).sort_by_file_name();
    let files = entries.into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    files.map(|file| file.path().strip_prefix(&root).unwrap().to_owned()).collect()
}

fn project_file(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap_or_default()
}

/// The verbs that `--help` lists.
fn verbs() -> Vec<String> {
    let command = <roce_triage::app::Cli as clap::CommandFactory>::command();
    let shown = command.get_subcommands().filter(|verb| !verb.is_hide_set());
    shown.map(|verb| verb.get_name().to_owned()).collect()
}
