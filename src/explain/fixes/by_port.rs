//! The names that a fix needs on a switch whose QoS is set port by port.

use std::collections::BTreeMap;

use minijinja::Value;
use roce_parsers::Field;

use crate::evidence::known::holds;
use crate::fabric::qos::{Layer, Profile};
use crate::fabric::{Device, Port, Setting};
use crate::platform::is_safe_port;
use crate::rules::Spelling;

/// Each kind of profile, and a field that only that kind has.
const PROFILES: [(&str, Profile, Field); 3] = [
    ("ecn_profile", Profile::Ecn, Field::EcnMin),
    ("mapping_profile", Profile::Mapping, Field::DscpMap),
    ("pfc_profile", Profile::Pfc, Field::PfcPriorities),
];

pub fn add_names<'a>(names: &mut Spelling, switch: Device<'a>, port: Option<Port<'a>>) {
    let mut set = |name: &str, text: Option<&str>| {
        text.into_iter().for_each(|text| names.set(name, Spelling::text(Some(text), "")));
    };
    for (name, profile, telling) in PROFILES {
        let usual = switch.usual_profile(profile, telling);
        set(&format!("usual_{name}"), usual);
        set(name, port.map_or(usual, |port| Some(port.profile(profile)?.value)));
    }
    let ports = || port.into_iter().chain(switch.live_ports());
    let queue_name = |port: Port<'a>| {
        port.own_setting(Profile::Ecn, |layer: Layer<'a>| layer.per_class(Field::QueueName)?.text())
    };
    set("queue_name", ports().find_map(queue_name).map(|name| name.value));
    set("pfc_mode", port.and_then(|it| it.readings().text(Field::PfcMode)).map(|mode| mode.value));
    let those = |test: fn(Port) -> bool| -> Vec<Value> {
        let up = switch.live_ports().filter(|&port| test(port)).map(Port::name);
        up.filter(|name| is_safe_port(name)).map(Value::from).collect()
    };
    names.set("ports", those(|_| true));
    let lacking = [
        ("pfc", those(|port| holds(port.pfc_on(), |on| !on))),
        ("dscp", those(|port| holds(port.trust(), |trust| !trust.contains("dscp")))),
        (
            "ecn_profile",
            those(|port| port.profile(Profile::Ecn).is_some_and(|it| it.value.is_empty())),
        ),
    ];
    names.set("without", BTreeMap::from(lacking));
    let own = Setting::OF_SWITCHES.into_iter().filter_map(|setting| {
        let value = port?.in_force(setting)?.value.to_string();
        Some((setting.name().replace('-', "_"), Spelling::text(Some(&value), "")))
    });
    names.set("own", own.collect::<BTreeMap<_, _>>());
}
