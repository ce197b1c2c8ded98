//! The format of a `platform.yaml` file.

use std::collections::BTreeMap;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Archive, DeviceKind, Pattern, Read, Signs, Template};

/// A switch OS, a host OS or a NIC driver: how it is recognised, and what it takes for granted.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Platform {
    /// Always 1.
    pub format: u32,
    /// The name of its folder.
    #[serde(skip)]
    pub id: String,
    /// The file that describes it.
    #[serde(skip)]
    pub path: String,
    /// Its name in reports.
    pub name: String,
    pub kind: PlatformKind,
    /// For a NIC driver: the host platform whose reads and settings it overlays.
    pub extends: Option<String>,
    /// It stands for its kind when the evidence gives no sign of any platform.
    #[serde(default)]
    pub assumed: bool,
    #[serde(default)]
    pub detect: Signs,
    /// What follows a command to ask for JSON, after a space.
    pub json_suffix: Option<String>,
    /// Words with which a device asks for a command to be sent again.
    pub busy: Option<String>,
    /// For a switch whose login is its own CLI and no shell.
    pub cli: Option<Cli>,
    /// Its support archive. Only a built-in platform's is opened.
    pub archive: Option<Archive>,
    /// What it does not have, so that something else must stand in.
    #[serde(default)]
    pub lacks: Vec<Feature>,
    /// The seconds between its own polls of the counters of queues and priority groups.
    pub polled_every: Option<u16>,
    /// The MTU that a fix gives a switch port.
    pub jumbo_mtu: Option<u16>,
    /// Its own programs, each with the first arguments that make a line with no prompt a command.
    #[serde(default)]
    pub programs: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    pub names: ReservedNames,
    /// Required of a switch.
    pub roce: Option<Conventions>,
    /// The mode that turning RoCE on gives.
    pub default_mode: Option<String>,
    /// Nothing is assumed of a mode that is not listed.
    #[serde(default)]
    pub modes: BTreeMap<String, Mode>,
    /// Printed for an engineer who gathers an escalation, and never sent.
    #[serde(default)]
    pub clear_counters: Vec<Template>,
    /// By id. A NIC driver's include those of its host platform.
    #[serde(skip)]
    pub reads: BTreeMap<String, Read>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum PlatformKind {
    Switch,
    Host,
    Nic,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Feature {
    /// A RoCE mode for the whole switch. Without one, what most of its ports have stands for it.
    RoceMode,
    /// The time paused. Without it, the count of PFC frames gives an upper bound.
    PauseTime,
    /// Counters of RoCE in both directions. Without them, those of the whole port stand in.
    RoceCounters,
}

/// A command line that takes one command at a time, and cannot wait.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cli {
    /// What starts a comment.
    pub comment: String,
}

/// Names that mean something to the platform.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReservedNames {
    /// What a front-panel port's name starts with, and what a list of ports gives as its type.
    pub front_panel: Option<String>,
    /// Its front-panel ports, where other platforms have such names too.
    pub ports: Option<Pattern>,
    /// The switch ports that carry no RoCE.
    pub management: Option<Pattern>,
    /// The bond between the switches of an MLAG pair.
    pub peer_link: Option<String>,
    /// The QoS profile that holds the switch's global settings.
    pub global_profile: Option<String>,
    /// The id of RoCE's ingress pool, for the views that do not name pools.
    pub roce_pool: Option<String>,
    /// The host name and the account of a device as it is shipped.
    pub factory: Option<String>,
    /// The drivers of bonds, VLANs and the like, which say nothing of the NIC beneath.
    pub virtual_drivers: Option<Pattern>,
}

/// Where RoCE travels, for when nothing better is in evidence.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Conventions {
    #[schemars(range(max = 7))]
    pub priority: u16,
    #[schemars(range(max = 63))]
    pub dscp: u16,
    #[schemars(range(max = 7))]
    pub cnp_priority: u16,
    #[schemars(range(max = 63))]
    pub cnp_dscp: u16,
    /// The priority of routing protocols and other control traffic.
    #[schemars(range(max = 7))]
    pub control_priority: u16,
}

/// One RoCE mode of a switch.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mode {
    /// RoCE is meant to lose nothing.
    pub lossless: bool,
    /// The vendor's fabric-wide check does not know this mode, so its failures are ignored.
    #[serde(default)]
    pub unchecked: bool,
    /// Absent when RoCE has no ingress pool of its own.
    pub pools: Option<Pools>,
    /// What the mode gives each compared setting, by the setting's id.
    #[serde(default)]
    pub defaults: BTreeMap<String, DefaultValue>,
}

/// The ingress pools, as a fix names them.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pools {
    pub roce: String,
    /// The pool that has the rest of the buffer.
    pub other: String,
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number, true, false or text")]
pub enum DefaultValue {
    Number(f64),
    Flag(bool),
    Text(String),
}

impl Platform {
    /// The kind of device that its commands run on.
    pub fn runs_on(&self) -> DeviceKind {
        if self.kind == PlatformKind::Switch { DeviceKind::Switch } else { DeviceKind::Host }
    }

    /// Whether this output of a command is a request to send the command again.
    pub fn is_busy(&self, output: &str) -> bool {
        /// Real output may hold the same words, in a port's description.
        const LONGEST_REFUSAL: usize = 1000;
        output.len() < LONGEST_REFUSAL && self.busy.as_ref().is_some_and(|it| output.contains(it))
    }

    /// By the type that a list of ports gives it, or else by its name.
    pub fn is_front_panel(&self, name: &str, port_type: Option<&str>) -> bool {
        match port_type.zip(self.names.front_panel.as_deref()) {
            Some((own, front_panel)) => own == front_panel,
            None => {
                self.detect.is_port(name)
                    || self.names.ports.as_ref().is_some_and(|ports| ports.matches(name))
            }
        }
    }

    pub fn lacks(&self, feature: Feature) -> bool {
        self.lacks.contains(&feature)
    }

    /// The shortest time between two readings in which one poll more or less changes little.
    pub fn least_window(&self) -> Duration {
        Duration::from_secs(6 * u64::from(self.polled_every.unwrap_or(0)))
    }
}

impl Conventions {
    pub(super) fn is_in_range(self) -> bool {
        self.priority.max(self.cnp_priority).max(self.control_priority) < 8
            && self.dscp.max(self.cnp_dscp) < 64
    }
}
