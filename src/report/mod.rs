//! The report and its forms. Knows nothing of how a finding was reached.

mod grouping;
mod model;
pub mod text;

pub use grouping::{Group, Request, groups, requests};
pub use model::*;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// The report with no terminal styles.
pub fn render(report: &Report, format: Format) -> String {
    match format {
        Format::Text => text::render(report, false),
        Format::Json => serde_json::to_string_pretty(report).unwrap_or_default() + "\n",
    }
}
