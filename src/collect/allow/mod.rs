//! The whole command shapes that may be sent. Compiled in, so that no rule file can widen them.
//!
//! A shape is literal text with placeholders. `{port}`, `{netdev}`, `{rdma}`, `{pci}` and `{name}` each
//! match one safe name; `{pid}`, `{rdma_port}` and `{number}` match digits; `{names}` matches safe
//! names with one space between them. No placeholder matches an option, a path or a shell character.

mod cumulus;
mod eos;
mod linux;
mod mlx5;
mod nxos;
mod sonic;

use crate::platform::{DeviceKind, Platforms, Template, is_safe_name, is_safe_port};
use crate::yaml::FileError;

/// Decides what a connection may send.
pub trait Policy: Send + Sync {
    fn allows(&self, command: &str) -> bool;

    /// Whether a file may be created at this path on the device.
    fn allows_upload(&self, _path: &str) -> bool {
        false
    }
}

/// The policy of `run`.
pub struct ReadOnly;

impl Policy for ReadOnly {
    fn allows(&self, command: &str) -> bool {
        DeviceKind::ALL.into_iter().any(|kind| allowed_on(kind, command))
    }
}

/// Each switch platform's shapes, and the ending that they may take.
const ON_SWITCHES: &[(&[&str], &str)] = &[
    (cumulus::SHAPES, cumulus::JSON),
    (sonic::SHAPES, ""),
    (sonic::IN_CLI, ""),
    (eos::SHAPES, ""),
    (nxos::SHAPES, ""),
];
const ON_HOSTS: &[&[&str]] = &[linux::SHAPES, mlx5::SHAPES];

fn allowed_on(kind: DeviceKind, command: &str) -> bool {
    let any = |shapes: &[&str], command| shapes.iter().any(|shape| fits(shape, command));
    match kind {
        DeviceKind::Switch if let Some(inner) = sonic::from_shell(command) => {
            any(sonic::IN_CLI, inner)
        }
        DeviceKind::Switch => ON_SWITCHES
            .iter()
            .any(|(shapes, ending)| any(shapes, command.strip_suffix(ending).unwrap_or(command))),
        DeviceKind::Host => {
            let command = command.strip_prefix("sudo -n ").unwrap_or(command);
            ON_HOSTS.iter().any(|shapes| any(shapes, command))
        }
    }
}

/// Refuses a platform file that spells a command of any other shape.
pub fn check(platforms: &Platforms) -> Result<(), FileError> {
    for platform in platforms.iter() {
        for (id, read) in &platform.reads {
            let mut commands = read.forms.iter().flat_map(|form| {
                let endings = platform.endings(form).into_iter().rev();
                endings.flat_map(|end| form.run.iter().map(move |it| Template(it.0.clone() + &end)))
            });
            let is_refused = |command: &Template| {
                let example = command.substitute(|_| Some("1")).unwrap_or_default();
                example.starts_with("sudo") || !allowed_on(platform.runs_on(), &example)
            };
            if let Some(Template(command)) = commands.find(is_refused) {
                let (path, line) = read.origin.clone();
                let cause = format!(
                    "read `{id}` would send {command:?}, which is not on the read-only allow-list"
                );
                return Err(FileError { path, line, cause });
            }
        }
    }
    Ok(())
}

/// Whether the whole of `command` has this shape.
pub fn fits(shape: &str, command: &str) -> bool {
    let Some((before, accepts, after)) = first_hole(shape) else { return shape == command };
    let Some(rest) = command.strip_prefix(before) else { return false };
    (1..=rest.len().min(LONGEST_FILLING))
        .filter_map(|end| rest.split_at_checked(end))
        .any(|(filling, rest)| accepts(filling) && fits(after, rest))
}

const LONGEST_FILLING: usize = 200;

type Accepts = fn(&str) -> bool;

fn first_hole(shape: &str) -> Option<(&str, Accepts, &str)> {
    shape.match_indices('{').find_map(|(at, _)| {
        let (placeholder, after) = shape[at + 1..].split_once('}')?;
        let accepts: Accepts = match placeholder {
            "port" => is_safe_port,
            "netdev" | "rdma" | "pci" | "name" => is_safe_name,
            "pid" | "rdma_port" | "number" => |text| text.bytes().all(|b| b.is_ascii_digit()),
            "names" => |text| text.split(' ').all(is_safe_name),
            _ => return None,
        };
        Some((&shape[..at], accepts, after))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_read_is_allowed() {
        assert_eq!(check(&Platforms::load(&[]).unwrap()), Ok(()));
    }

    #[test]
    fn nothing_that_writes_or_chains_is_allowed() {
        for command in [
            "nv set qos roce mode lossy",
            "nv action clear interface counters",
            "nv config apply",
            "nv config show",
            "nv show system aaa",
            "nv show qos roce; reboot",
            "nv show qos roce\nreboot",
            "nv show qos roce > /etc/passwd",
            "nv show interface $(reboot) link",
            "nv show interface `reboot` link",
            "sudo -n nv show qos roce",
            "sudo ethtool -S eth2",
            "ethtool -A eth2 rx on",
            "ethtool -r",
            "ethtool -S eth2 && reboot",
            "mlnx_qos -i eth2 --trust dscp",
            "mlxreg -d 3b:00.0 --reg_name QPTS -i \"local_port=1\" --set trust_state=2",
            "cat /proc/net/bonding/../../../etc/shadow",
            "date -s 12:00",
            "date 01010000",
            "what-just-happened poll",
            "mst start",
            "",
        ] {
            assert!(!ReadOnly.allows(command), "{command}");
        }
    }
}
