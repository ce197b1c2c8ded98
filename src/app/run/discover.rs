//! Follows LLDP outward, within the user's patterns.

use std::collections::HashSet;

use wildmatch::WildMatch;

use crate::capture::names::short;
use crate::collect::ssh::{ConnectError, Target};
use crate::collect::{Device, Fleet, Sink};

/// Joins neighbours, and then theirs, until no new name fits.
pub fn follow(
    fleet: &mut Fleet,
    named: &[Device],
    patterns: &[String],
    sink: &dyn Sink,
) -> Result<(), ConnectError> {
    let patterns: Vec<_> = patterns.iter().map(|p| WildMatch::new_case_insensitive(p)).collect();
    let fits = |name: &str| patterns.iter().any(|p| p.matches(name) || p.matches(short(name)));
    let key = |name: &str| short(name).to_lowercase();
    let mut seen: HashSet<String> = named.iter().map(|device| key(&device.name)).collect();
    loop {
        seen.extend(fleet.members().map(|(name, ..)| key(name)));
        let mut found = Vec::new();
        for (_, device, profile) in fleet.members() {
            for name in profile.neighbours.iter().filter(|name| fits(name)) {
                // It is reached as the switch that saw it was. Its name is only ever a host name.
                let target = Target { host: name.clone(), port: None, ..device.target.clone() };
                if target.check().is_ok() && seen.insert(key(name)) {
                    found.push(Device { name: name.clone(), target, ..Device::default() });
                }
            }
        }
        if found.is_empty() {
            return Ok(());
        }
        fleet.join(&found, sink)?;
    }
}
