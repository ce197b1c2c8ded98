//! Tells a device's or a NIC's platform from the signs in the evidence.

use std::sync::Arc;

use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Platform, PlatformKind, Platforms};

/// A regular expression, which may match anywhere in the text.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Pattern(Arc<Regex>);

impl Pattern {
    pub fn matches(&self, text: &str) -> bool {
        self.0.is_match(text)
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Regex::new(&text).map(|regex| Self(regex.into())).map_err(|error| {
            let cause = error.to_string();
            let cause = cause.lines().last().unwrap_or_default().trim_start_matches("error: ");
            format!("{text:?} is not a regular expression: {cause}")
        })
    }
}

/// What gives a platform away. Any one sign is enough.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Signs {
    /// The `view` of an output that was understood, as `roce-triage parse` prints it.
    pub outputs: Option<Pattern>,
    /// A command that was typed on the switch.
    pub commands: Option<Pattern>,
    /// The system description that its LLDP neighbours hear.
    pub description: Option<Pattern>,
    /// The names of a switch's front-panel ports.
    pub ports: Option<Pattern>,
    /// The name of an RDMA device.
    pub rdma_devices: Option<Pattern>,
    /// The driver in `ethtool -i`. A NIC with any other driver is not of this platform.
    pub drivers: Option<Pattern>,
    /// The name of a NIC's counter.
    pub counters: Option<Pattern>,
}

#[derive(Clone, Copy)]
pub enum Sign {
    Output,
    Command,
    Description,
    Port,
    RdmaDevice,
    Driver,
    Counter,
}

impl Signs {
    pub fn pattern(&self, sign: Sign) -> Option<&Pattern> {
        match sign {
            Sign::Output => self.outputs.as_ref(),
            Sign::Command => self.commands.as_ref(),
            Sign::Description => self.description.as_ref(),
            Sign::Port => self.ports.as_ref(),
            Sign::RdmaDevice => self.rdma_devices.as_ref(),
            Sign::Driver => self.drivers.as_ref(),
            Sign::Counter => self.counters.as_ref(),
        }
    }

    /// A front-panel port, and not a subinterface of one.
    pub fn is_port(&self, name: &str) -> bool {
        !name.contains('.') && self.shows(Sign::Port, [name])
    }

    fn shows<'t>(&self, sign: Sign, texts: impl IntoIterator<Item = &'t str>) -> bool {
        self.pattern(sign).is_some_and(|it| texts.into_iter().any(|text| it.matches(text)))
    }
}

/// A platform that can be named, though nothing of it is read.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unsupported {
    /// With its article, to follow "seems to be".
    pub name: String,
    pub kind: PlatformKind,
    pub detect: Signs,
}

/// What a device or a NIC was taken for.
#[derive(Debug, Clone, Default)]
pub enum Identity<'p> {
    /// There is no sign either way.
    #[default]
    Unsure,
    Known(&'p Platform),
    Unsupported(&'p Unsupported),
    /// Of no platform at all. The words follow "seems to be".
    Strange(Box<str>),
}

impl<'p> Identity<'p> {
    pub fn platform(&self) -> Option<&'p Platform> {
        if let Self::Known(platform) = self { Some(platform) } else { None }
    }

    /// What it seems to be, when that is no known platform.
    pub fn foreign(&self) -> Option<&str> {
        match self {
            Self::Unsupported(other) => Some(&other.name),
            Self::Strange(words) => Some(words),
            Self::Unsure | Self::Known(_) => None,
        }
    }

    pub fn signs(&self) -> Option<&'p Signs> {
        match self {
            Self::Known(platform) => Some(&platform.detect),
            Self::Unsupported(other) => Some(&other.detect),
            Self::Unsure | Self::Strange(_) => None,
        }
    }

    pub fn is_unsure(&self) -> bool {
        matches!(self, Self::Unsure)
    }
}

impl Platforms {
    /// The platform of this kind that shows the sign in any of the texts.
    pub fn known_by<'t>(
        &self,
        kind: PlatformKind,
        sign: Sign,
        texts: impl IntoIterator<Item = &'t str> + Clone,
    ) -> Option<Identity<'_>> {
        let mut platforms = self.iter().filter(|platform| platform.kind == kind);
        platforms.find(|it| it.detect.shows(sign, texts.clone())).map(|it| Identity::Known(it))
    }

    pub fn unsupported_by<'t>(
        &self,
        kind: PlatformKind,
        sign: Sign,
        texts: impl IntoIterator<Item = &'t str> + Clone,
    ) -> Option<Identity<'_>> {
        let mut others = self.unsupported.iter().filter(|other| other.kind == kind);
        others.find(|other| other.detect.shows(sign, texts.clone())).map(Identity::Unsupported)
    }

    /// The RDMA device comes first, since Soft-RoCE runs over any driver's interface.
    pub fn identify_nic<'t>(
        &self,
        rdma: Option<&str>,
        driver: Option<&str>,
        counters: impl IntoIterator<Item = &'t str> + Clone,
        outputs: impl IntoIterator<Item = &'t str> + Clone,
    ) -> Identity<'_> {
        use PlatformKind::Nic;
        let is_virtual = |driver: &&str| {
            self.iter().flat_map(|it| &it.names.virtual_drivers).any(|it| it.matches(driver))
        };
        let driver = driver.filter(|driver| !is_virtual(driver));
        let by_name = |sign, name: Option<&str>| {
            self.known_by(Nic, sign, name).or_else(|| self.unsupported_by(Nic, sign, name))
        };
        let fits_driver = |found: &Identity| {
            driver.is_none() || found.signs().is_some_and(|signs| signs.drivers.is_none())
        };
        by_name(Sign::RdmaDevice, rdma)
            .or_else(|| by_name(Sign::Driver, driver))
            .or_else(|| self.known_by(Nic, Sign::Counter, counters.clone()).filter(fits_driver))
            .or_else(|| {
                Some(Identity::Strange(format!("a NIC with the driver {}", driver?).into()))
            })
            .or_else(|| self.unsupported_by(Nic, Sign::Counter, counters))
            .or_else(|| self.known_by(Nic, Sign::Output, outputs))
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nic_is_known_by_its_device_then_its_driver_then_its_counters() {
        let platforms = Platforms::load(&[]).unwrap();
        for (rdma, driver, counter, expected) in [
            (Some("mlx5_3"), None, None, "mlx5"),
            (Some("rocep59s0f0"), Some("mlx5_core"), None, "mlx5"),
            (None, Some("bonding"), Some("rx_prio3_pause"), "mlx5"),
            (Some("rxe0"), Some("virtio_net"), None, "rxe"),
            (Some("soft0"), Some("virtio_net"), Some("completer_retry_err"), "rxe"),
            (Some("bnxt_re0"), None, Some("np_cnp_sent"), "bnxt"),
            (None, None, Some("rx_fcs_err_frames"), "bnxt"),
            (Some("irdma0"), None, Some("np_cnp_sent"), "an Intel NIC"),
            (None, Some("acme"), Some("np_cnp_sent"), "a NIC with the driver acme"),
            (Some("rocep59s0f0"), None, Some("rx_packets"), ""),
        ] {
            let found = platforms.identify_nic(rdma, driver, counter, None);
            let name = found.platform().map(|it| &*it.id).or(found.foreign()).unwrap_or_default();
            assert_eq!(name, expected, "{rdma:?} {driver:?} {counter:?}");
        }
    }
}
