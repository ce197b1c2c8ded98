//! A switch's support archive, as its `platform.yaml` describes it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

/// An archive or a folder called `NAME_HOST_YYYYMMDD_HHMMSS`.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Archive {
    pub name: String,
    /// The command behind each member that is read.
    #[serde(default)]
    pub members: BTreeMap<String, String>,
    /// A folder whose members are known by their content, and were read at the time in the name.
    pub outputs: Option<String>,
}
