//! Every NIC of a mesh as a cell, in panels that stand side by side.

use serde::Serialize;

use crate::phrases::clipped_within;
use crate::report::{Acceptance, NicResult, SignOff};
use crate::units;

/// Up to this many hosts get one panel, whose cells are wide enough for a figure.
const HOSTS_IN_A_PANEL: usize = 32;
const LONGEST_NAME: usize = 18;

/// The least share of the rail's median for each shade, quickest first.
const SHADES: [f64; 5] = [0.97, 0.93, 0.85, 0.6, 0.0];

#[derive(Serialize)]
pub struct HeatMap<'r> {
    is_dense: bool,
    rails: Vec<&'r str>,
    panels: Vec<Vec<Row<'r>>>,
    legend: Vec<String>,
}

#[derive(Clone, Serialize)]
struct Row<'r> {
    name: &'r str,
    label: String,
    result: Acceptance,
    cells: Vec<Cell>,
}

#[derive(Clone, Serialize)]
struct Cell {
    shade: Option<usize>,
    result: Acceptance,
    text: String,
    hint: String,
}

pub fn of(sign_off: &SignOff) -> HeatMap<'_> {
    let is_dense = sign_off.hosts.len() > HOSTS_IN_A_PANEL;
    let rows = sign_off.hosts.iter().map(|host| Row {
        name: &host.name,
        label: clipped_within(&host.name, LONGEST_NAME),
        result: host.result,
        cells: host.nics.iter().map(|nic| cell(nic, is_dense)).collect(),
    });
    let legend = SHADES.iter().zip(0usize..).map(|(&least, at)| match at {
        0 => format!("{} or more", units::percent(least)),
        _ => format!("under {}", units::percent(SHADES[at - 1])),
    });
    HeatMap {
        is_dense,
        rails: sign_off.rails.iter().map(|rail| rail.name.as_str()).collect(),
        panels: rows.collect::<Vec<_>>().chunks(HOSTS_IN_A_PANEL).map(<[Row]>::to_vec).collect(),
        legend: legend.collect(),
    }
}

/// The result is a sign as well as a colour, for those who print it or cannot tell the colours apart.
fn cell(nic: &NicResult, is_dense: bool) -> Cell {
    let sign = match nic.result {
        Acceptance::Pass => "",
        Acceptance::Untested => "?",
        Acceptance::Fail => "✕",
    };
    let rate = nic.gbps.map(units::gbps);
    let figure =
        rate.as_deref().filter(|_| !is_dense).unwrap_or_default().trim_end_matches(" Gb/s");
    let hint =
        [nic.rail.clone()].into_iter().chain(rate.clone()).chain(nic.reasons.iter().cloned());
    Cell {
        shade: nic.share_of_peers.and_then(|share| SHADES.iter().position(|&least| share >= least)),
        result: nic.result,
        text: format!("{sign} {figure}").trim().to_owned(),
        hint: hint.collect::<Vec<_>>().join(", "),
    }
}
