//! The report and its forms. Knows nothing of how a finding was reached.

mod exhibits;
mod grouping;
pub mod html;
pub mod markdown;
mod model;
mod remedy;
mod reply;
mod requests;
mod sign_off;
mod sign_off_rows;
mod steps;
mod templates;
pub mod text;
mod timeline;
mod timeline_rows;
mod view;

pub use exhibits::*;
pub use grouping::{Group, groups};
pub use model::*;
pub use reply::Reply;
pub use requests::{EVERY_DEVICE, Request, Terminal, requests};
pub use sign_off::*;
pub use timeline::*;
pub use view::quoted;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Markdown,
    Html,
}

impl Format {
    pub fn shows_exhibits(self) -> bool {
        matches!(self, Self::Markdown | Self::Html)
    }
}

/// The report with no terminal styles.
pub fn render(report: &Report, format: Format) -> String {
    match format {
        Format::Text => text::render(report, false),
        Format::Json => serde_json::to_string_pretty(report).unwrap_or_default() + "\n",
        Format::Markdown => markdown::render(report),
        Format::Html => html::render(report),
    }
}
