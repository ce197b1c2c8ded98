//! The QoS settings in force on a port: its own, its bond's, its profile's or its switch's.

use roce_parsers::{Field, Subject, Value};

use super::{Device, Port};
use crate::evidence::known::{Doubt, Known, NOT_APPLICABLE, Proven, Unknown, either};
use crate::evidence::{Reading, Readings};
use crate::platform::read;

pub fn contains(set: u64, member: u16) -> bool {
    member < 64 && set >> member & 1 == 1
}

/// Such as `3,4`, or `none`.
pub fn spell_set(set: u64) -> String {
    let members: Vec<_> = (0..64).filter(|&n| contains(set, n)).map(|n| n.to_string()).collect();
    if members.is_empty() { "none".into() } else { members.join(",") }
}

/// The roundest number that prints as this value did: 146.48 KB was set as 150000.
pub fn as_configured(value: &Value) -> Option<f64> {
    let Value::Rounded { value, step } = *value else { return value.number() };
    let round_to = |power| (value / 10f64.powi(power)).round() * 10f64.powi(power);
    (0..15).rev().map(round_to).find(|round| (round - value).abs() <= step).or(Some(value))
}

/// One layer of settings, seen for RoCE's priority and class.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub readings: &'a Readings<'a>,
    pub class: Option<u16>,
}

impl<'a> Layer<'a> {
    /// The value for RoCE's class, or the one for every class.
    pub fn per_class(self, field: Field) -> Option<&'a Reading<'a>> {
        let own = self.class.and_then(|class| self.readings.at(field, Some(class)));
        own.or_else(|| self.readings.at(field, None))
    }

    /// False, for a queue that is known to have no profile.
    fn without_profile(self) -> Option<Proven<bool>> {
        let name = self.per_class(Field::EcnProfile)?.text()?;
        name.value.is_empty().then(|| name.map(|_| false))
    }

    pub fn red_on(self) -> Option<Proven<bool>> {
        self.per_class(Field::RedEnabled).and_then(Reading::flag).or_else(|| self.without_profile())
    }

    pub fn ecn_on(self) -> Option<Proven<bool>> {
        let listed = self.per_class(Field::EcnEnabled).and_then(Reading::flag);
        let classes = self.readings.get(Field::EcnClasses).and_then(Reading::set);
        let in_set = classes.zip(self.class).map(|(set, class)| set.map(|s| contains(s, class)));
        match (listed, in_set) {
            (Some(listed), Some(in_set)) if listed.value => Some(in_set),
            _ => listed.or(in_set).or_else(|| self.without_profile()),
        }
    }

    /// Bytes. Thresholds that are shares of the pool have no such value.
    pub fn threshold(self, field: Field) -> Option<Proven<f64>> {
        let relative = self.per_class(Field::EcnRelative).and_then(Reading::flag);
        let reading = self.per_class(field).filter(|_| !relative.is_some_and(|r| r.value))?;
        Some(Proven::new(as_configured(&reading.entry.value)?, reading.lines()))
    }

    /// The priority that a DSCP value is classified into.
    pub fn priority_of(self, dscp: u16) -> Option<Proven<f64>> {
        let mapped = self.readings.all(Field::DscpMap).iter().rev().find_map(|row| {
            let set = row.set().filter(|set| contains(set.value, dscp))?;
            Some(set.map(|_| row.entry.index.map(f64::from)))
        });
        let named = || {
            self.readings.number(Field::RoceDscp).filter(|named| named.value == f64::from(dscp))?;
            self.readings.number(Field::RocePriority)
        };
        mapped.and_then(|found| Some(Proven::new(found.value?, found.lines))).or_else(named)
    }
}

/// The profiles that may stand between a port and its switch's global settings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Pfc,
    Ecn,
    Mapping,
    /// From traffic class to queue.
    Queues,
    LinkPause,
}

impl<'a> Device<'a> {
    pub fn roce_enabled(self) -> Known<bool> {
        if let Some(mode) = self.data().implied_mode {
            return Ok(mode.map(|mode| mode.is_some()));
        }
        either(self.flag(Field::RoceEnabled, read::ROCE_CONFIG), || Ok(self.mode()?.map(|_| true)))
    }

    pub fn mode(self) -> Known<&'a str> {
        if self.has_qos_by_port() {
            let mode = self.data().implied_mode.ok_or(self.needs(read::ROCE_CONFIG))?;
            return Ok(Proven::new(mode.value.ok_or(NOT_APPLICABLE)?, mode.lines));
        }
        let from_ports = || self.ports().find_map(|port| port.readings().text(Field::RoceMode));
        self.readings()
            .text(Field::RoceMode)
            .or_else(from_ports)
            .ok_or(self.needs(read::ROCE_CONFIG))
    }
}

impl<'a> Port<'a> {
    fn own_layers(self) -> impl Iterator<Item = &'a Readings<'a>> {
        [Some(self), self.bond()].into_iter().flatten().map(Port::readings)
    }

    /// The name of the profile that is bound to it or to its bond, or else to its whole switch.
    pub fn profile(self, profile: Profile) -> Option<Proven<&'a str>> {
        let field = match profile {
            Profile::Pfc => Field::PfcProfile,
            Profile::Ecn => Field::EcnProfile,
            Profile::Mapping => Field::MappingProfile,
            Profile::Queues => Field::QueueProfile,
            Profile::LinkPause => Field::LinkPauseProfile,
        };
        let mut layers = self.own_layers().chain([self.device().readings()]);
        let class = self.data().class;
        let bound = layers.find_map(|readings| Layer { readings, class }.per_class(field)?.text());
        let global = || self.platform()?.names.global_profile.as_deref();
        bound.filter(|name| Some(name.value) != global())
    }

    /// A setting as read on this port, its bond or its profile, without the switch's global one.
    pub fn own_setting<T>(
        self,
        profile: Profile,
        get: impl Fn(Layer<'a>) -> Option<Proven<T>>,
    ) -> Option<Proven<T>> {
        let layer = |readings| Layer { readings, class: self.data().class };
        self.own_layers().find_map(|readings| get(layer(readings))).or_else(|| {
            let name = self.profile(profile)?;
            let named = |item: &super::Item| matches!(item.subject(), Subject::Profile(n) if n == name.value);
            Some(get(layer(self.device().items().find(named)?.readings()))?.citing(name.lines))
        })
    }

    pub fn setting<T>(
        self,
        profile: Profile,
        unknown: Unknown,
        get: impl Fn(Layer<'a>) -> Option<Proven<T>>,
    ) -> Known<T> {
        let global = || {
            let inherits = self.on_switch() && self.profile(profile).is_none();
            get(Layer { readings: self.device().readings(), class: self.data().class })
                .filter(|_| inherits)
        };
        self.own_setting(profile, &get).or_else(global).ok_or(unknown)
    }

    pub fn roce_enabled(self) -> Known<bool> {
        if self.on_switch() {
            return self.device().roce_enabled();
        }
        self.readings().flag(Field::RoceEnabled).ok_or(NOT_APPLICABLE)
    }

    pub fn pfc_priorities(self) -> Known<u64> {
        let unknown = self.needs_either(read::PORT_QOS, read::PORT_PFC);
        self.setting(Profile::Pfc, unknown, |layer| layer.readings.get(Field::PfcPriorities)?.set())
    }

    /// Whether PFC lists RoCE's priority, or any priority when RoCE's is unknown.
    pub fn pfc_priority_on(self) -> Known<bool> {
        let priority = self.data().priority;
        Ok(self.pfc_priorities()?.map(|set| priority.map_or(set != 0, |p| contains(set, p))))
    }

    /// Whether PFC is both sent and obeyed on a priority.
    pub fn pfc_on_at(self, priority: Option<u16>) -> Known<bool> {
        for direction in [Field::PfcRx, Field::PfcTx] {
            let flag = self.setting(Profile::Pfc, NOT_APPLICABLE, |l| l.readings.flag(direction));
            if flag.is_ok_and(|on| !on.value) {
                return flag;
            }
        }
        let listed = self.pfc_priorities();
        let listed =
            listed.map(|set| set.map(|set| priority.map_or(set != 0, |p| contains(set, p))));
        // A switch with no RoCE configuration has no PFC, unless that was set by hand.
        either(listed, || {
            self.roce_enabled()
                .ok()
                .filter(|on| !on.value && self.on_switch())
                .ok_or(NOT_APPLICABLE)
        })
    }

    pub fn pfc_on(self) -> Known<bool> {
        self.pfc_on_at(self.data().priority)
    }

    /// 802.3x pause, in either direction.
    pub fn link_pause_on(self) -> Known<bool> {
        let flag = |field| {
            let flag = self.own_setting(Profile::LinkPause, |layer| layer.readings.flag(field));
            flag.ok_or(self.needs(read::LINK_PAUSE))
        };
        match (flag(Field::LinkPauseRx), flag(Field::LinkPauseTx)) {
            (Ok(rx), Ok(tx)) => Ok(rx.zip(tx, |rx, tx| rx || tx)),
            (rx, tx) => either(either(rx, || tx), || {
                either(self.has_no_link_pause_profile(), || self.has_link_pause_frames())
            }),
        }
    }

    /// False, when the switch's whole configuration was read and gives this port no link pause.
    fn has_no_link_pause_profile(self) -> Known<bool> {
        let switch = self.device().readings();
        let configured = switch.has(Field::LinkPauseRx)
            || switch.has(Field::LinkPauseTx)
            || self.own_layers().any(|readings| readings.has(Field::LinkPauseProfile));
        let listing =
            switch.flag(Field::ListsOverrides).filter(|_| self.on_switch() && !configured);
        Ok(listing.ok_or(NOT_APPLICABLE)?.map(|_| false))
    }

    pub fn trust(self) -> Known<&'a str> {
        let unknown = self.needs(read::PORT_QOS);
        either(self.setting(Profile::Mapping, unknown, |l| l.readings.text(Field::Trust)), || {
            let mut implied = self.readings().text(Field::ImpliedTrust).ok_or(NOT_APPLICABLE)?;
            implied.lines.doubt = implied.lines.doubt.max(Doubt::Estimated);
            Ok(implied)
        })
    }

    pub fn ecn_on(self) -> Known<bool> {
        self.setting(Profile::Ecn, self.needs(read::PORT_QOS), Layer::ecn_on)
    }

    pub fn ecn_threshold(self, field: Field) -> Known<f64> {
        self.setting(Profile::Ecn, self.needs(read::PORT_QOS), |layer| layer.threshold(field))
    }

    pub fn priority_of(self, dscp: u16) -> Known<f64> {
        self.setting(Profile::Mapping, self.needs(read::PORT_QOS), |layer| layer.priority_of(dscp))
    }

    /// A watermark or a depth of RoCE's queue or priority group.
    pub fn gauge(self, field: Field, read: &'static str) -> Known<f64> {
        let is_of_queue = matches!(field, Field::QueuePeak | Field::QueueUsage);
        let class = if is_of_queue { self.data().class } else { self.data().priority };
        let reading = Layer { readings: self.readings(), class }.per_class(field);
        reading.and_then(Reading::number).ok_or(self.needs(read))
    }

    /// The ToS byte that a NIC forces on all RDMA traffic.
    pub fn forced_tos(self) -> Known<f64> {
        let read = self.own_layers().find_map(|readings| readings.get(Field::ForcedTos));
        read.ok_or(self.needs(read::TRAFFIC_CLASS))?.number().ok_or(NOT_APPLICABLE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rounded_size_is_restored_to_what_was_typed() {
        let printed =
            |value: f64, unit: f64| Value::Rounded { value: value * unit, step: unit / 100.0 };
        assert_eq!(as_configured(&printed(146.48, 1024.0)), Some(150_000.0));
        assert_eq!(as_configured(&printed(14.31, 1024.0 * 1024.0)), Some(15_000_000.0));
        assert_eq!(as_configured(&Value::Count(153_600)), Some(153_600.0));
    }
}
