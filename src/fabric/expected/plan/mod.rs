//! A cabling plan: which port should lead to which.

mod dot;
mod sheet;

use std::collections::HashMap;
use std::fmt;

use crate::yaml::FileError;

#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    pub path: String,
    pub cables: Vec<Cable>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Cable {
    pub ends: [End; 2],
    /// Gb/s.
    pub speed: Option<f64>,
    pub line: u64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct End {
    pub device: String,
    pub port: String,
}

/// A line of the plan, and what is wrong with it.
type Flaw = (u64, String);

impl Plan {
    /// A spreadsheet's rows or PTM's `topology.dot`, whatever the file is called.
    pub fn parse(path: &str, text: &str) -> Result<Self, FileError> {
        let cables = if dot::is_graph(text) { dot::cables(text) } else { sheet::cables(text) };
        match cables.and_then(each_once) {
            Ok(cables) => Ok(Self { path: path.to_owned(), cables }),
            Err((line, cause)) => Err(FileError { path: path.to_owned(), line, cause }),
        }
    }
}

impl End {
    fn key(&self) -> (String, String) {
        (self.device.to_lowercase(), self.port.to_lowercase())
    }
}

impl fmt::Display for End {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.device, self.port)
    }
}

/// Many plans list a cable from both its ends. A port with two different cables is a slip.
fn each_once(listed: Vec<Cable>) -> Result<Vec<Cable>, Flaw> {
    let (mut cables, mut taken) = (Vec::<Cable>::new(), HashMap::new());
    for cable in listed {
        let [a, b] = cable.ends.each_ref().map(End::key);
        if a == b {
            return Err((cable.line, format!("{} is cabled to itself", cable.ends[0])));
        }
        let earlier: [Option<usize>; 2] = [&a, &b].map(|end| taken.get(end).copied());
        match earlier {
            [None, None] => {
                taken.extend([(a, cables.len()), (b, cables.len())]);
                cables.push(cable);
            }
            [Some(first), Some(second)] if first == second => {
                let known = &mut cables[first];
                if known.speed.zip(cable.speed).is_some_and(|(one, other)| one != other) {
                    let cause = format!("line {} gives this cable another speed", known.line);
                    return Err((cable.line, cause));
                }
                known.speed = known.speed.or(cable.speed);
            }
            [Some(other), _] | [_, Some(other)] => {
                let end = &cable.ends[usize::from(earlier[0].is_none())];
                let cause =
                    format!("{end} already has another cable, on line {}", cables[other].line);
                return Err((cable.line, cause));
            }
        }
    }
    if cables.is_empty() { Err((1, "the plan lists no cable".into())) } else { Ok(cables) }
}

/// Gb/s, from `400G`, `400 Gb/s`, `400GbE`, `400` or, as `ethtool` has it, `400000`.
fn speed(text: &str) -> Result<f64, String> {
    let lower = text.to_ascii_lowercase();
    let digits = lower.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(lower.len());
    let (number, unit) = lower.split_at(digits);
    match (number.parse::<f64>(), unit.trim_start().chars().next()) {
        (Ok(megabits), None | Some('m')) if megabits >= 10_000.0 || !unit.is_empty() => {
            Ok(megabits / 1000.0)
        }
        (Ok(1000.0), None) => Ok(1.0),
        (Ok(gigabits), None | Some('g')) if gigabits > 0.0 => Ok(gigabits),
        (Ok(terabits), Some('t')) => Ok(terabits * 1000.0),
        _ => Err(format!("`{text}` is not a speed: write it as 400G")),
    }
}
