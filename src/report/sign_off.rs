//! Whether each host and rail of a mesh meets the pass marks.

use schemars::JsonSchema;
use serde::Serialize;

use crate::grade::display_as_json;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct SignOff {
    pub result: Acceptance,
    /// The result in a sentence.
    pub summary: String,
    pub criteria: Vec<Criterion>,
    pub rails: Vec<RailResult>,
    pub hosts: Vec<HostResult>,
}

/// From best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Acceptance {
    Pass,
    /// Something was not measured, or the runs do not decide.
    Untested,
    Fail,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Criterion {
    pub title: String,
    /// The pass mark, in words.
    pub mark: String,
    /// The name under which `--limit` sets the mark.
    pub limit: Option<String>,
    /// Absent when a mark of zero leaves it out.
    pub result: Option<Acceptance>,
    /// Such as `510 of 512 NICs pass, 2 fail`.
    pub coverage: String,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct RailResult {
    /// The RDMA device that its NICs have.
    pub name: String,
    pub result: Acceptance,
    /// Of its median NIC.
    pub gbps: Option<f64>,
    /// Why it does not pass.
    pub reasons: Vec<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct HostResult {
    pub name: String,
    pub result: Acceptance,
    /// Why it does not pass.
    pub reasons: Vec<String>,
    /// One for each rail, in order.
    pub nics: Vec<NicResult>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct NicResult {
    pub rail: String,
    pub result: Acceptance,
    /// Its best run in the slower direction.
    pub gbps: Option<f64>,
    /// That, as a share of its link.
    pub share_of_line: Option<f64>,
    /// That, as a share of what its rail's median NIC reached.
    pub share_of_peers: Option<f64>,
    /// Its best typical round trip, in microseconds.
    pub round_trip: Option<f64>,
    /// Why it does not pass.
    pub reasons: Vec<String>,
}

display_as_json!(Acceptance);
