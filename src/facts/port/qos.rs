//! The QoS settings in force on a port.

use roce_parsers::Field;

use crate::evidence::Reading;
use crate::evidence::known::{Known, NOT_APPLICABLE, Proven, bare, either};
use crate::fabric::qos::{Layer, Profile, spell_set};
use crate::fabric::{Count, Port, Setting, SettingValue};
use crate::facts::facts;
use crate::platform::{DefaultValue, read};

/// What its peers have, when that is lower than its own and not far above the default.
fn expected_threshold(port: Port, setting: Setting) -> Known<f64> {
    let default =
        port.device().likely_mode().and_then(|mode| match mode.defaults.get(setting.name())? {
            DefaultValue::Number(bytes) => Some(*bytes),
            _ => None,
        });
    let of_peers = port.outlier(setting).and_then(|outlier| {
        match (&outlier.value.value, &outlier.expected.value) {
            (SettingValue::Number(own), SettingValue::Number(peers)) if peers < own => {
                Some(Proven::new(*peers, outlier.expected.lines))
            }
            _ => None,
        }
    });
    let near_default = |peers: &Proven<f64>| default.is_none_or(|it| peers.value <= 10.0 * it);
    of_peers.filter(near_default).or(default.map(Proven::bare)).ok_or(NOT_APPLICABLE)
}

/// Whether the port's value comes from a profile of its own rather than from the switch.
fn overrides(port: Port, profile: Profile, settings: &[Setting]) -> Known<bool> {
    let by_vote = settings.iter().filter_map(|&s| port.outlier(s)).find(|o| o.port.is_some());
    let by_vote = by_vote.map(|outlier| Proven::new(true, outlier.expected.lines));
    Ok(port
        .profile(profile)
        .filter(|_| !port.device().has_qos_by_port())
        .map(|name| name.map(|_| true))
        .or(by_vote)
        .unwrap_or(Proven::bare(false)))
}

fn as_set(port: Port, field: Field) -> Known<f64> {
    let global = Layer { readings: port.device().readings(), class: port.data().class };
    global.threshold(field).map_or_else(|| port.ecn_threshold(field), Ok)
}

fn red_on(port: Port) -> Known<bool> {
    port.setting(Profile::Ecn, port.needs(read::PORT_QOS), Layer::red_on)
}

fn at_priority(port: Port, field: Field) -> Known<bool> {
    let index = port.data().priority.ok_or(NOT_APPLICABLE)?;
    let flag = port.readings().at(field, Some(index)).and_then(Reading::flag);
    flag.ok_or(port.needs(read::CONGESTION_SETTINGS))
}

facts! {
    pub static FACTS for Port<'a> {
        /// RoCE is configured on its switch, or allowed by this NIC's firmware.
        roce_enabled: Flag = |port| port.roce_enabled();
        /// Its own QoS settings were read, or the configuration that would show them to differ from
        /// its switch's. True or unknown; never false.
        qos_read: Flag = |port| {
            let own = [Field::PfcPriorities, Field::Trust, Field::EcnClasses].iter().any(|&f| port.readings().has(f));
            let own = own || port.device().has_qos_by_port() && port.pfc_priorities().is_ok();
            if own || port.device().readings().has(Field::ListsOverrides) { bare(true) } else { Err(port.needs(read::PORT_QOS)) }
        };
        /// Its switch is set port by port, and it has neither PFC nor ECN.
        lacks_qos: Flag = |port| port.lacks_qos();
        /// The priority that RoCE is meant to use here.
        priority: Number = |port| {
            bare(port.data().priority.ok_or(port.needs_either(read::ROCE_CONFIG, read::PORT_PFC))?)
        };
        /// The traffic class that RoCE is meant to use on this switch port.
        class: Number = |port| bare(port.data().class.ok_or(port.needs(read::ROCE_CONFIG))?);
        /// RoCE is meant to lose nothing here: the switch's mode says so, or PFC is on.
        meant_lossless: Flag = |port| port.meant_lossless();
        /// It both sends and obeys PFC on RoCE's priority.
        pfc_on: Flag = |port| port.pfc_on();
        /// The priorities with PFC, such as `3`, or `none`.
        pfc_priorities: Text = |port| Ok(port.pfc_priorities()?.map(spell_set));
        /// Its PFC settings come from a profile of its own.
        pfc_overridden: Flag = |port| {
            overrides(port, Profile::Pfc, &[Setting::PfcPriorities, Setting::PfcRx, Setting::PfcTx])
        };
        /// The PFC profile that is bound to it.
        pfc_profile: Text = |port| port.profile(Profile::Pfc).ok_or(port.device().needs(read::QOS_CONFIG));
        /// Both ends of its link have PFC on RoCE's priority, or neither has.
        pfc_agrees: Flag = |port| port.pfc_agrees();
        /// When the two ends disagree on PFC, this is the one that departs from its peers or
        /// from its mode.
        odd_end: Flag = |port| port.is_odd_end();
        /// It sends or obeys 802.3x link pause.
        link_pause_on: Flag = |port| port.link_pause_on();
        /// It is a switch port with link pause, though its switch's mode is lossless.
        link_pause_in_lossless: Flag = |port| {
            Ok(port.link_pause_on()?.zip(port.meant_lossless()?, |on, lossless| on && lossless && port.on_switch()))
        };
        /// The link-pause profile that is bound to it.
        link_pause_profile: Text = |port| {
            port.profile(Profile::LinkPause).ok_or(port.device().needs(read::QOS_CONFIG))
        };
        /// `pcp`, `dscp`, `pcp,dscp` or `port`.
        trust: OneOf["pcp", "dscp", "pcp,dscp", "port"] = |port| port.trust();
        /// It classifies by DSCP.
        trusts_dscp: Flag = |port| Ok(port.trust()?.map(|trust| trust.contains("dscp")));
        /// The priority that it gives the fabric's RoCE DSCP.
        dscp_priority: Number = |port| port.priority_of(port.fabric.totals.dscp);
        /// Its classification comes from a profile of its own.
        mapping_overridden: Flag = |port| {
            overrides(port, Profile::Mapping, &[Setting::Trust, Setting::RocePriority])
        };
        /// The mapping profile that is bound to it.
        mapping_profile: Text = |port| {
            port.profile(Profile::Mapping).ok_or(port.device().needs(read::QOS_CONFIG))
        };
        /// The ToS byte that a NIC forces on all RDMA traffic.
        tos: Number = |port| port.forced_tos();
        /// The NIC forces a ToS byte on all RDMA traffic.
        forces_tos: Flag = |port| {
            let read = port.readings().get(Field::ForcedTos).ok_or(port.needs(read::TRAFFIC_CLASS))?;
            Ok(Proven::new(read.number().is_some(), read.lines()))
        };
        /// The priority that this ToS byte leads to, by the switch's map or else by the usual one.
        tos_priority: Number = |port| {
            let tos = port.forced_tos()?;
            let mapped = port.linked().and_then(|peer| peer.priority_of(tos.value as u16 >> 2).ok());
            Ok(mapped.map_or(tos.map(|tos| (tos / 32.0).floor()), |mapped| tos.zip(mapped, |_, p| p)))
        };
        /// The ToS byte for the fabric's RoCE DSCP, marked as ECN-capable.
        expected_tos: Number = |port| bare(port.fabric.totals.dscp * 4 + 2);
        /// It marks RoCE's class with ECN.
        ecn_on: Flag = |port| port.ecn_on();
        /// The queue depth at which it starts to mark.
        ecn_min: Bytes = |port| port.ecn_threshold(Field::EcnMin);
        /// The queue depth at which it marks everything.
        ecn_max: Bytes = |port| port.ecn_threshold(Field::EcnMax);
        /// The minimum threshold as it was set on its switch, before the hardware rounded it.
        switch_ecn_min: Bytes = |port| as_set(port, Field::EcnMin);
        /// The maximum threshold as it was set on its switch.
        switch_ecn_max: Bytes = |port| as_set(port, Field::EcnMax);
        /// The minimum threshold of its peers if that is lower, and else its mode's default.
        expected_ecn_min: Bytes = |port| expected_threshold(port, Setting::EcnMin);
        /// The maximum threshold of its peers if that is lower, and else its mode's default.
        expected_ecn_max: Bytes = |port| expected_threshold(port, Setting::EcnMax);
        /// Its ECN settings come from a profile of its own.
        ecn_overridden: Flag = |port| {
            overrides(port, Profile::Ecn, &[Setting::EcnOn, Setting::EcnMin, Setting::Red])
        };
        /// The congestion-control profile that is bound to it.
        ecn_profile: Text = |port| port.profile(Profile::Ecn).ok_or(port.device().needs(read::QOS_CONFIG));
        /// RED may drop RoCE's class.
        red_on: Flag = |port| red_on(port);
        /// Two readings show how much of its traffic is outside RoCE's class, and whether RED drops
        /// any: its counters by class, or else what it received outside the class, with RED off.
        /// True or unknown; never false.
        classes_read: Flag = |port| {
            let by_ingress = || {
                red_on(port).ok().filter(|on| !on.value).ok_or(NOT_APPLICABLE)?;
                port.moved(Count::OtherIn)
            };
            Ok(either(port.most_in_other_class(Field::TxClassPackets), by_ingress)?.map(|_| true))
        };
        /// The NIC slows down for CNPs on RoCE's priority.
        reacts_to_cnps: Flag = |port| at_priority(port, Field::CnpReaction);
        /// The NIC answers marks on RoCE's priority with CNPs.
        answers_marks: Flag = |port| at_priority(port, Field::CnpSending);
        /// The PFC watchdog is on.
        watchdog_on: Flag = |port| {
            let of_switch = || port.device().readings().flag(Field::WatchdogEnabled).ok_or(NOT_APPLICABLE);
            either(port.flag(Field::WatchdogEnabled, read::WATCHDOG), of_switch)
        };
        /// The cable length that its headroom is sized for.
        cable_length: Metres = |port| port.cable_length();
        /// The headroom that each metre of cable takes at its speed.
        headroom_per_metre: Bytes = |port| port.headroom_per_metre();
    }
}
