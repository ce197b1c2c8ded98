//! The settings that are compared, how each is read, and its default.

use roce_parsers::Field;

use crate::evidence::Reading;
use crate::evidence::known::{Doubt, Proven};
use crate::fabric::Port;
use crate::fabric::qos::{Layer, Profile, spell_set};
use crate::platform::{Conventions, DefaultValue, Platform};

#[derive(Debug, Clone, PartialEq)]
pub enum SettingValue {
    Number(f64),
    Flag(bool),
    Text(String),
}

macro_rules! settings {
    ($($variant:ident: $name:literal, $label:literal;)*) => {
        /// In the order of how much a difference matters.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Setting { $($variant,)* }

        impl Setting {
            /// Its id in the platform files.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn label(self) -> &'static str {
                match self { $(Self::$variant => $label,)* }
            }
        }
    };
}

settings! {
    Mode: "roce-mode", "RoCE mode";
    Trust: "trust", "trust";
    PfcPriorities: "pfc-priority", "PFC priority";
    PfcRx: "pfc-rx", "PFC receive";
    PfcTx: "pfc-tx", "PFC transmit";
    RocePriority: "roce-priority", "priority for RoCE's DSCP";
    RoceClass: "roce-class", "traffic class for RoCE";
    EcnOn: "ecn", "ECN on the RoCE class";
    EcnMin: "ecn-min", "ECN min-threshold";
    EcnMax: "ecn-max", "ECN max-threshold";
    EcnProbability: "ecn-probability", "ECN probability";
    Red: "red", "RED on the RoCE class";
    PoolPercent: "roce-pool", "RoCE pool percentage";
    CnpPriority: "cnp-priority", "priority for the CNPs' DSCP";
    CnpClass: "cnp-class", "traffic class for CNPs";
    RoceScheduler: "roce-scheduler", "scheduling of RoCE";
    CnpScheduler: "cnp-scheduler", "scheduling of CNPs";
    Tos: "tos", "forced ToS";
    LinkPause: "link-pause", "link pause";
    ActiveMtu: "active-mtu", "active MTU";
    CnpReaction: "cnp-reaction", "reaction to CNPs";
    CnpSending: "cnp-sending", "sending of CNPs";
    Speed: "speed", "link speed";
    Firmware: "firmware", "firmware";
}

type Vote = Option<Proven<SettingValue>>;

fn number(value: Option<Proven<f64>>) -> Vote {
    Some(value?.map(SettingValue::Number))
}

fn flag(value: Option<Proven<bool>>) -> Vote {
    Some(value?.map(SettingValue::Flag))
}

fn text(value: Option<Proven<&str>>) -> Vote {
    Some(value?.map(|text| SettingValue::Text(text.to_owned())))
}

fn whole(vote: Vote) -> Vote {
    vote.filter(|vote| vote.lines.doubt == Doubt::None)
}

impl Setting {
    pub const OF_SWITCHES: [Self; 17] = {
        use Setting::*;
        [
            Mode,
            Trust,
            PfcPriorities,
            PfcRx,
            PfcTx,
            RocePriority,
            RoceClass,
            EcnOn,
            EcnMin,
            EcnMax,
            EcnProbability,
            Red,
            PoolPercent,
            CnpPriority,
            CnpClass,
            RoceScheduler,
            CnpScheduler,
        ]
    };

    pub const OF_NICS: [Self; 9] = {
        use Setting::*;
        [Trust, PfcPriorities, Tos, LinkPause, ActiveMtu, CnpReaction, CnpSending, Speed, Firmware]
    };

    /// The kind of profile by which a port can override it.
    pub fn profile(self) -> Profile {
        use Setting::*;
        match self {
            PfcPriorities | PfcRx | PfcTx => Profile::Pfc,
            EcnOn | EcnMin | EcnMax | EcnProbability | Red => Profile::Ecn,
            _ => Profile::Mapping,
        }
    }

    /// It is tuned to the buffer, so different ASICs may differ on purpose.
    pub fn follows_buffer(self) -> bool {
        matches!(self, Self::EcnMin | Self::EcnMax | Self::EcnProbability | Self::PoolPercent)
    }

    /// Hardware rounds a threshold up to a multiple of 64 cells, which is up to 16 KB.
    pub fn same(self, a: &SettingValue, b: &SettingValue) -> bool {
        match (self, a, b) {
            (Self::EcnMin | Self::EcnMax, SettingValue::Number(a), SettingValue::Number(b)) => {
                (a - b).abs() <= 16_384.0 + 0.01 * a.max(*b)
            }
            _ => a == b,
        }
    }

    pub fn on_switch(self, layer: Layer, roce: Conventions) -> Vote {
        let readings = layer.readings;
        let at = |field, priority| readings.at(field, Some(priority));
        whole(match self {
            Self::Mode => text(readings.text(Field::RoceMode)),
            Self::Trust => text(readings.text(Field::Trust)),
            Self::PfcPriorities => {
                let set = readings.get(Field::PfcPriorities)?.set()?;
                Some(set.map(|set| SettingValue::Text(spell_set(set))))
            }
            Self::PfcRx => flag(readings.flag(Field::PfcRx)),
            Self::PfcTx => flag(readings.flag(Field::PfcTx)),
            Self::RocePriority => number(layer.priority_of(roce.dscp)),
            Self::CnpPriority => number(layer.priority_of(roce.cnp_dscp)),
            Self::RoceClass => number(at(Field::ClassMap, roce.priority)?.number()),
            Self::CnpClass => number(at(Field::ClassMap, roce.cnp_priority)?.number()),
            Self::RoceScheduler => text(at(Field::Scheduler, roce.priority)?.text()),
            Self::CnpScheduler => text(at(Field::Scheduler, roce.cnp_priority)?.text()),
            Self::EcnOn => flag(layer.ecn_on()),
            Self::EcnMin => number(layer.threshold(Field::EcnMin)),
            Self::EcnMax => number(layer.threshold(Field::EcnMax)),
            Self::EcnProbability => number(layer.per_class(Field::EcnProbability)?.number()),
            Self::Red => flag(layer.red_on()),
            Self::PoolPercent => number(readings.number(Field::RocePoolPercent)),
            _ => None,
        })
    }

    pub fn on_nic(self, nic: Port) -> Vote {
        let at_priority =
            |field| nic.readings().at(field, nic.data().priority).and_then(Reading::flag);
        whole(match self {
            Self::Trust => text(nic.trust().ok()),
            Self::PfcPriorities => {
                Some(nic.pfc_priorities().ok()?.map(|set| SettingValue::Text(spell_set(set))))
            }
            Self::Tos => {
                let read = nic.readings().get(Field::ForcedTos)?;
                number(read.number()).or_else(|| flag(read.flag()))
            }
            Self::LinkPause => flag(nic.link_pause_on().ok()),
            Self::ActiveMtu => number(nic.active_mtu().ok()),
            Self::CnpReaction => flag(at_priority(Field::CnpReaction)),
            Self::CnpSending => flag(at_priority(Field::CnpSending)),
            Self::Speed => number(nic.speed().ok()),
            Self::Firmware => text(nic.readings().text(Field::Firmware)),
            _ => None,
        })
    }

    /// What a mode gives it. Nothing is assumed of a mode that the platform does not list.
    pub fn default_in(self, platform: &Platform, mode: &str) -> Option<SettingValue> {
        if self == Self::Mode {
            return platform.default_mode.clone().map(SettingValue::Text);
        }
        Some(match platform.modes.get(mode)?.defaults.get(self.name())? {
            // A list of one priority reads as a number in YAML.
            DefaultValue::Number(n) if self == Self::PfcPriorities => {
                SettingValue::Text(n.to_string())
            }
            DefaultValue::Number(number) => SettingValue::Number(*number),
            DefaultValue::Flag(flag) => SettingValue::Flag(*flag),
            DefaultValue::Text(text) => SettingValue::Text(text.clone()),
        })
    }
}
