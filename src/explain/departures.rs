//! Work lists of the cables and the settings that are not as expected. A finding names only one.

use std::collections::BTreeMap;

use super::quotes::locate;
use crate::fabric::expected::{Departs, Departure};
use crate::fabric::{Fabric, SettingValue};
use crate::facts::Place;
use crate::phrases::some_of;
use crate::report::Section;
use crate::units;

const PLACES_NAMED: usize = 3;

pub fn sections(fabric: &Fabric) -> Vec<Section> {
    let (settings, cables): (Vec<_>, Vec<_>) =
        fabric.expected.departures.iter().partition(|it| it.kind == Departs::Baseline);
    let place =
        |it: &Departure| locate(fabric, Place { device: it.device, port: it.port }).to_string();
    let cable = |it: &&Departure| {
        vec![place(it), spell(it, &it.value.value), spell(it, &it.expected), it.source.clone()]
    };
    let mut alike: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for it in &settings {
        let row = [it.setting.1.to_owned(), spell(it, &it.value.value), spell(it, &it.expected)];
        alike.entry(row).or_default().push(place(it));
    }
    let drift = |(row, places): ([String; 3], Vec<String>)| {
        row.into_iter().chain([some_of(places.into_iter(), PLACES_NAMED)]).collect()
    };
    let section = |title: &str, columns: [&str; 4], rows| Section {
        title: title.to_owned(),
        columns: columns.map(str::to_owned).to_vec(),
        rows,
        ..Section::default()
    };
    let of_cables = (cables.len() > 1).then(|| {
        section(
            "Cables to check",
            ["Port", "Found", "Expected", "By"],
            cables.iter().map(cable).collect(),
        )
    });
    let of_settings = (settings.len() > 1).then(|| {
        let rows = alike.into_iter().map(drift).collect();
        section("Drift from the baseline", ["Setting", "Found", "Baseline", "At"], rows)
    });
    of_cables.into_iter().chain(of_settings).collect()
}

fn spell(departure: &Departure, value: &SettingValue) -> String {
    match (value, departure.kind, departure.setting.0) {
        (SettingValue::Number(count), Departs::Uplinks, _) => format!("uplinks: {count}"),
        (SettingValue::Number(rate), Departs::Speed, _)
        | (SettingValue::Number(rate), _, "speed") => units::gbps(*rate),
        (SettingValue::Number(bytes), _, "ecn-min" | "ecn-max") => units::size(*bytes),
        (SettingValue::Number(number), ..) => number.to_string(),
        (SettingValue::Flag(on), ..) => if *on { "on" } else { "off" }.to_owned(),
        (SettingValue::Text(text), ..) => text.clone(),
    }
}
