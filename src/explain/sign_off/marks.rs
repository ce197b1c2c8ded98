//! The criteria, their pass marks, and a count of what met each.

use crate::report::{Acceptance, Criterion};
use crate::rules::Rules;
use crate::units;

/// The result of one criterion for one thing, and why if it is no pass.
pub type Outcome = (Acceptance, Option<String>);

pub const PASS: Outcome = (Acceptance::Pass, None);

pub fn fail(why: String) -> Outcome {
    (Acceptance::Fail, Some(why))
}

pub fn untested(why: impl Into<String>) -> Outcome {
    (Acceptance::Untested, Some(why.into()))
}

pub struct Mark {
    title: &'static str,
    noun: &'static str,
    limit: Option<Limit>,
    /// How many passed, were untested and failed.
    counts: [usize; 3],
}

struct Limit {
    name: &'static str,
    value: f64,
    is_most: bool,
    show: fn(f64) -> String,
    unit: &'static str,
}

pub struct Marks {
    pub tested: Mark,
    pub line_rate: Mark,
    pub peers: Mark,
    pub gbps: Mark,
    pub latency: Mark,
    pub bad_runs: Mark,
    pub host_faults: Mark,
    pub other_faults: Mark,
}

/// Finer than elsewhere, or a near miss would read as the mark itself.
fn percent(share: f64) -> String {
    format!("{}%", (share * 1000.0 + 1e-6).floor() / 10.0)
}

impl Marks {
    pub fn of(rules: &Rules) -> Self {
        let plain = |title, noun| Mark { title, noun, limit: None, counts: [0; 3] };
        let mark = |title, noun, name, is_most, show: fn(f64) -> String, unit| {
            let value = rules.limits.get(name).map_or(f64::NAN, |limit| limit.value);
            Mark { limit: Some(Limit { name, value, is_most, show, unit }), ..plain(title, noun) }
        };
        let microseconds: fn(f64) -> String = |time| format!("{} µs", (time * 10.0).round() / 10.0);
        Self {
            tested: plain("Ran both ways", "NICs"),
            line_rate: mark(
                "Line rate",
                "NICs",
                "accept_line_rate",
                false,
                percent,
                " of the link",
            ),
            peers: mark("Like its peers", "NICs", "accept_peers", false, percent, " of the median"),
            gbps: mark("Bandwidth", "NICs", "accept_gbps", false, units::gbps, ""),
            latency: mark("Round trip", "NICs", "accept_latency", true, microseconds, ""),
            bad_runs: mark("Bad runs", "rails", "accept_bad_runs", true, percent, " of the runs"),
            host_faults: plain("No fault on a host", "hosts"),
            other_faults: plain("No fault on a rail", "rails"),
        }
    }

    pub fn criteria(&self) -> Vec<Criterion> {
        let Self { tested, line_rate, peers, gbps, latency, bad_runs, host_faults, other_faults } =
            self;
        let all = [tested, line_rate, peers, gbps, latency, bad_runs, host_faults, other_faults];
        all.map(Mark::criterion).into()
    }
}

impl Mark {
    /// No bad runs at all is a fair demand, so there zero does not turn the mark off.
    fn is_off(&self) -> bool {
        self.limit.as_ref().is_some_and(|limit| limit.value == 0.0 && self.noun == "NICs")
    }

    pub fn count(&mut self, outcome: Outcome) -> Outcome {
        self.counts[outcome.0 as usize] += 1;
        outcome
    }

    /// `unknown` says why there is no value.
    pub fn judge(&mut self, value: Option<f64>, unknown: Option<&str>) -> Outcome {
        let Some(limit) = self.limit.as_ref().filter(|_| !self.is_off()) else { return PASS };
        let meets =
            |value: f64| if limit.is_most { value <= limit.value } else { value >= limit.value };
        let outcome = match value {
            None => (Acceptance::Untested, unknown.map(String::from)),
            Some(value) if meets(value) => PASS,
            Some(value) => {
                let title =
                    if limit.is_most { self.title.to_lowercase() + ": " } else { String::new() };
                fail(format!("{title}{}{}", (limit.show)(value), limit.unit))
            }
        };
        self.count(outcome)
    }

    fn criterion(&self) -> Criterion {
        let [passed, untested, failed] = self.counts;
        let result = match (passed, untested, failed) {
            (_, _, 1..) => Acceptance::Fail,
            (1.., 0, 0) => Acceptance::Pass,
            _ => Acceptance::Untested,
        };
        let mut coverage = format!("{passed} of {} {} pass", passed + untested + failed, self.noun);
        for (count, word) in [(failed, "fail"), (untested, "untested")] {
            coverage += &if count > 0 { format!(", {count} {word}") } else { String::new() };
        }
        let mark = match &self.limit {
            None => "all".to_owned(),
            Some(_) if self.is_off() => "none".to_owned(),
            Some(Limit { value, is_most, show, unit, .. }) => {
                format!("at {} {}{unit}", if *is_most { "most" } else { "least" }, show(*value))
            }
        };
        Criterion {
            title: self.title.to_owned(),
            mark,
            limit: self.limit.as_ref().map(|limit| limit.name.to_owned()),
            result: (!self.is_off()).then_some(result),
            coverage: if self.is_off() { String::new() } else { coverage },
        }
    }
}
