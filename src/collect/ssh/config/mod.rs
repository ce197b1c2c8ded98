//! What the SSH configuration says about one host.

mod source;

use std::path::PathBuf;
use std::time::Duration;

pub use source::{check, flags};

use super::{SshArgs, Target};
use source::Options;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(15);
const DEFAULT_KEYS: [&str; 3] = ["~/.ssh/id_rsa", "~/.ssh/id_ecdsa", "~/.ssh/id_ed25519"];

#[derive(Debug, Clone)]
pub struct Settings {
    /// As the user wrote it.
    pub alias: String,
    pub host: String,
    pub port: u16,
    pub user: String,
    pub is_jump: bool,
    pub accept_new: bool,
    pub timeout: Duration,
    options: Options,
}

pub fn for_device(args: &SshArgs, target: &Target) -> Result<Settings, String> {
    resolve(args, &with_flags(args, target), false)
}

/// The flags that apply to devices, and not to jump hosts.
pub fn with_flags(args: &SshArgs, target: &Target) -> Target {
    let user = target.user.clone().or_else(|| args.user.clone());
    let jump = args.jump.clone().or_else(|| target.jump.clone());
    Target { user, jump, ..target.clone() }
}

pub fn for_jump(args: &SshArgs, hop: &Target) -> Result<Settings, String> {
    resolve(args, hop, true)
}

fn resolve(args: &SshArgs, target: &Target, is_jump: bool) -> Result<Settings, String> {
    target.check()?;
    let options = source::read(args, target)?;
    let first = |key| options.get(key).and_then(|values| values.first()).map(String::as_str);
    let configured_timeout = first("connecttimeout").and_then(|seconds| seconds.parse().ok());
    let configured_timeout = configured_timeout.filter(|&s| s > 0).map(Duration::from_secs);
    let lenient = matches!(first("stricthostkeychecking"), Some("accept-new" | "false" | "no"));
    Ok(Settings {
        alias: target.host.clone(),
        host: first("hostname").map_or(target.host.clone(), |h| h.replace("%h", &target.host)),
        port: first("port").and_then(|port| port.parse().ok()).unwrap_or(22),
        user: first("user").map_or_else(local_user, str::to_owned),
        is_jump,
        accept_new: args.accept_new || lenient,
        timeout: args.connect_timeout.or(configured_timeout).unwrap_or(DEFAULT_TIMEOUT),
        options,
    })
}

fn local_user() -> String {
    std::env::var("USER").or_else(|_| std::env::var("LOGNAME")).unwrap_or_default()
}

impl Settings {
    /// An option by its lower-case name, unless it is unset or `none`.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.options.get(key)?.first().map(String::as_str).filter(|&value| value != "none")
    }

    pub fn is_none(&self, key: &str) -> bool {
        self.options.contains_key(key) && self.get(key).is_none()
    }

    pub fn is_on(&self, key: &str, default: bool) -> bool {
        self.get(key).map_or(default, |value| !matches!(value, "no" | "false"))
    }

    pub fn paths(&self, key: &str) -> Vec<PathBuf> {
        let values = self.options.get(key).into_iter().flatten();
        values.filter(|&value| value != "none").map(|value| self.path(value)).collect()
    }

    pub fn identity_files(&self) -> Vec<PathBuf> {
        if self.options.contains_key("identityfile") {
            return self.paths("identityfile");
        }
        DEFAULT_KEYS.map(|path| self.path(path)).into()
    }

    /// The user's own come first: a new key is recorded in the first of them.
    pub fn known_hosts_files(&self) -> Vec<PathBuf> {
        let user = self.get("userknownhostsfile").unwrap_or("~/.ssh/known_hosts");
        let global = self.get("globalknownhostsfile").unwrap_or("/etc/ssh/ssh_known_hosts");
        // `ssh -G` joins the names with spaces and no quotes, so a name starts at a `/` or `~`.
        let mut names: Vec<String> = Vec::new();
        for word in user.split(' ').chain(global.split(' ')) {
            match names.last_mut() {
                Some(name) if !word.starts_with(['/', '~', '%', '.']) => {
                    *name += &format!(" {word}")
                }
                _ => names.push(word.to_owned()),
            }
        }
        names.iter().map(|name| self.path(name)).collect()
    }

    /// Fills the `%h` tokens of ssh_config(5).
    pub fn expand(&self, text: &str) -> String {
        let mut expanded = String::new();
        let mut characters = text.chars();
        while let Some(character) = characters.next() {
            if character != '%' {
                expanded.push(character);
                continue;
            }
            expanded += &match characters.next() {
                Some('h') => self.host.clone(),
                Some('n') => self.alias.clone(),
                Some('p') => self.port.to_string(),
                Some('r') => self.user.clone(),
                Some('u') => local_user(),
                Some('d') => home().display().to_string(),
                Some('%') | None => "%".into(),
                Some(other) => format!("%{other}"),
            };
        }
        expanded
    }

    fn path(&self, text: &str) -> PathBuf {
        let text = self.expand(text);
        text.strip_prefix("~/").map_or_else(|| PathBuf::from(&text), |rest| home().join(rest))
    }
}

fn home() -> PathBuf {
    std::env::home_dir().unwrap_or_default()
}
