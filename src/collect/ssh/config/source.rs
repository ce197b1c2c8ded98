//! Asks `ssh -G`, which knows all of ssh_config(5). Without OpenSSH, reads the file itself.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};

use ssh2_config::{ParseRule, SshConfig};

use crate::collect::ssh::{SshArgs, Target, printable};

/// Values by lower-case option name. The first value wins, as in OpenSSH.
pub type Options = HashMap<String, Vec<String>>;

/// Catches a mistake in the flags once, before it fails every device.
pub fn check(args: &SshArgs) -> Result<(), String> {
    let config = args.ssh_config.iter().filter(|path| path.as_os_str() != "none");
    for path in config.chain(&args.identity) {
        std::fs::File::open(path).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    for hop in args.jump.iter().flat_map(|hops| hops.split(',')) {
        hop.parse::<Target>().map_err(|why| format!("--jump: {why}"))?;
    }
    Ok(())
}

/// The arguments that make `ssh` reach this target.
pub fn flags(args: &SshArgs, target: &Target) -> Vec<OsString> {
    let mut flags = Vec::new();
    let mut add = |flag: &str, value: OsString| flags.extend([flag.into(), value]);
    args.ssh_config.iter().for_each(|path| add("-F", path.into()));
    target.identity.iter().chain(&args.identity).for_each(|path| add("-i", path.into()));
    target.user.iter().for_each(|user| add("-l", user.into()));
    target.port.iter().for_each(|port| add("-p", port.to_string().into()));
    target.jump.iter().for_each(|hops| add("-J", hops.into()));
    add("--", target.host.clone().into());
    flags
}

pub fn read(args: &SshArgs, target: &Target) -> Result<Options, String> {
    let mut ssh = Command::new("ssh");
    let output =
        match ssh.args(["-G", "-T"]).args(flags(args, target)).stdin(Stdio::null()).output() {
            Ok(output) => output,
            Err(error) if error.kind() == ErrorKind::NotFound => return read_file(args, target),
            Err(error) => return Err(format!("cannot run ssh: {error}")),
        };
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        return Err(printable(errors.lines().next().unwrap_or("`ssh -G` failed")));
    }
    let mut options = Options::new();
    let text = String::from_utf8_lossy(&output.stdout);
    for (key, value) in text.lines().filter_map(|line| line.split_once(' ')) {
        options.entry(key.to_owned()).or_default().push(value.to_owned());
    }
    Ok(options)
}

fn read_file(args: &SshArgs, target: &Target) -> Result<Options, String> {
    let path = args.ssh_config.clone().unwrap_or_else(|| super::home().join(".ssh/config"));
    let text = std::fs::read_to_string(&path).unwrap_or_default();
    refuse_match(&path, &text)?;
    let rules = ParseRule::ALLOW_UNKNOWN_FIELDS | ParseRule::ALLOW_UNSUPPORTED_FIELDS;
    let config = SshConfig::default().parse(&mut text.as_bytes(), rules);
    let host = config.map_err(|error| format!("{}: {error}", path.display()))?.query(&target.host);

    let shown = |path: &std::path::PathBuf| path.display().to_string();
    let mut options = Options::new();
    let mut add = |key: &str, value: Option<String>| {
        if let Some(value) = value {
            options.entry(key.to_lowercase()).or_default().push(value);
        }
    };
    add("user", target.user.clone().or(host.user));
    add("hostname", host.host_name);
    add("port", target.port.or(host.port).map(|port| port.to_string()));
    add("proxyjump", target.jump.clone().or(host.proxy_jump.map(|hops| hops.join(","))));
    add("connecttimeout", host.connect_timeout.map(|time| time.as_secs().to_string()));
    add("certificatefile", host.certificate_file.as_ref().map(shown));
    add("pubkeyauthentication", host.pubkey_authentication.map(|on| on.to_string()));
    let configured = host.identity_file.iter().flatten();
    for key in target.identity.iter().chain(&args.identity).chain(configured) {
        add("identityfile", Some(shown(key)));
    }
    for (key, words) in host.unsupported_fields {
        add(&key, Some(words.join(" ")));
    }
    Ok(options)
}

/// The parser would give a `Match` block's user and port to the `Host` block above it.
fn refuse_match(path: &Path, text: &str) -> Result<(), String> {
    let is_match = |line: &str| {
        let keyword = line.trim_start().split([' ', '\t', '=']).next();
        keyword.is_some_and(|word| word.eq_ignore_ascii_case("match"))
    };
    match text.lines().position(is_match) {
        Some(index) => Err(format!(
            "{}:{}: `Match` needs OpenSSH's ssh on the PATH; install it, or pass another file \
             with -F",
            path.display(),
            index + 1
        )),
        None => Ok(()),
    }
}
