//! The fabric against a known good one: each device against itself, or else against its role.

mod held;

use std::collections::{BTreeSet, HashMap, HashSet};

use self::held::{Held, Kind, Role, What};
use super::{Departs, Departure};
use crate::fabric::{Fabric, Setting, SettingValue};
use crate::phrases::{plural, some_of};

pub struct Baseline {
    name: String,
    /// By device and port, in lower case.
    own: HashMap<(What, String, Option<String>), (Kind, SettingValue)>,
    alike: HashMap<What, Vec<Group>>,
}

/// Those of one role and kind that hold one value.
struct Group {
    role: Role,
    kind: Kind,
    value: SettingValue,
    first: String,
    size: usize,
}

fn place(fabric: &Fabric, held: &Held) -> (What, String, Option<String>) {
    let port = held.port.map(|port| fabric.port(port).name().to_lowercase());
    (held.what, fabric.device(held.device).name().to_lowercase(), port)
}

impl Baseline {
    /// Fails when the capture shows no setting.
    pub fn of(name: &str, good: &Fabric) -> Result<Self, String> {
        let mut baseline = Self { name: name.into(), own: HashMap::new(), alike: HashMap::new() };
        for held in held::all(good) {
            let value = held.value.value.clone();
            baseline.own.insert(place(good, &held), (held.kind.clone(), value.clone()));
            let Held { what, role, kind, .. } = held;
            let groups = baseline.alike.entry(what).or_default();
            let is_its = |it: &&mut Group| {
                it.role == role && it.kind == kind && what.same(&it.value, &value)
            };
            match groups.iter_mut().find(is_its) {
                Some(group) => group.size += 1,
                None => {
                    let first = good.device(held.device).name().to_owned();
                    groups.push(Group { role, kind, value, first, size: 1 });
                }
            }
        }
        if baseline.own.is_empty() {
            return Err(format!(
                "--baseline: {name} shows no QoS, MTU, firmware, driver or PCIe setting"
            ));
        }
        Ok(baseline)
    }

    /// What it should be, and the device of the baseline that says so.
    fn expects(&self, fabric: &Fabric, held: &Held) -> Option<(&SettingValue, String)> {
        let own = self.own.get(&place(fabric, held)).filter(|(kind, _)| kind.fits(&held.kind));
        if let Some((_, value)) = own {
            return Some((value, fabric.device(held.device).name().to_owned()));
        }
        let like = |it: &&Group| it.role.fits(held.role) && it.kind.fits(&held.kind);
        let groups = || self.alike.get(&held.what).into_iter().flatten().filter(like);
        // What some good device has is good.
        let same = groups().find(|it| held.what.same(&it.value, &held.value.value));
        let group = same.or_else(|| groups().max_by_key(|it| it.size))?;
        Some((&group.value, group.first.clone()))
    }
}

impl Fabric<'_> {
    /// Fails when the two have nothing to compare.
    pub(super) fn hold_to_baseline(&mut self, baseline: &Baseline) -> Result<(), String> {
        let all = held::all(self);
        let (mut departures, mut goods) = (Vec::new(), HashMap::new());
        let (mut compared, mut labels) = (HashSet::new(), BTreeSet::new());
        let (mut lacking, mut in_other_mode) = (BTreeSet::new(), HashSet::new());
        for held in &all {
            let Some((expected, good)) = baseline.expects(self, held) else {
                lacking.insert(held.what);
                continue;
            };
            compared.insert(held.device);
            labels.insert(held.what);
            if let What::Qos(setting) | What::Nic(setting) = held.what {
                goods.insert((held.device, held.port, setting), expected.clone());
            }
            // Another mode brings other differences with it.
            let follows = matches!(held.what, What::Qos(_)) && in_other_mode.contains(&held.device);
            if follows || held.what.accepts(&held.value.value, expected) {
                continue;
            }
            if held.what == What::Qos(Setting::Mode) {
                in_other_mode.insert(held.device);
            }
            departures.push(Departure {
                device: held.device,
                port: held.port,
                kind: Departs::Baseline,
                setting: held.what.names(),
                value: held.value.clone(),
                expected: expected.clone(),
                source: good,
                may_be_meant: held.role == Role::Unknown,
            });
        }
        let name = &baseline.name;
        if compared.is_empty() {
            return Err(format!(
                "The baseline {name} was not used: it and the evidence have no setting of like devices in common."
            ));
        }
        let mut note = format!("Held {} to the baseline {name}.", plural(compared.len(), "device"));
        let left = self.devices().filter(|it| it.data().collected && !compared.contains(&it.id));
        let left = left.map(|device| device.name().to_owned()).collect();
        let never = |what: &&What| !labels.contains(what);
        let label = |what: &What| what.names().1.to_owned();
        let unread: BTreeSet<_> =
            baseline.alike.keys().filter(never).filter(|it| !lacking.contains(it)).collect();
        let lists: [(&str, Vec<String>); 3] = [
            ("Not compared with it", left),
            ("It does not show", lacking.iter().filter(never).map(label).collect()),
            ("It shows, and the evidence does not", unread.into_iter().map(label).collect()),
        ];
        for (heading, names) in lists.into_iter().filter(|(_, names)| !names.is_empty()) {
            note += &format!(" {heading}: {}.", some_of(names.into_iter(), 4));
        }
        self.expected.notes.push(note);
        self.expected.departures.extend(departures);
        // Where the majority has drifted, the one that stands apart is right.
        self.votes.retain(|outlier| {
            let good = goods.get(&(outlier.device, outlier.port, outlier.setting));
            good.is_none_or(|good| outlier.setting.same(good, &outlier.expected.value))
        });
        Ok(())
    }
}
