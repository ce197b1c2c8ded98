//! The report as one page, with no script and nothing to fetch.

mod chart;
mod drawing;
mod folding;
mod heat_map;
mod marks;
mod raw;
mod timeline;

use minijinja::Value;
use serde::Serialize;

use super::Report;
use super::templates::{self, Template};
use super::view::View;
use crate::phrases::inert;

const REPORT: [Template; 7] = [
    ("report.html", include_str!("report.html")),
    ("finding.html", include_str!("finding.html")),
    ("parts.html", include_str!("parts.html")),
    ("drawing.html", include_str!("drawing.html")),
    ("timeline.html", include_str!("timeline.html")),
    ("sign_off.html", include_str!("sign_off.html")),
    ("chart.html", include_str!("chart.html")),
];

const FRAME: [Template; 2] =
    [("frame.html", include_str!("frame.html")), ("style.css", include_str!("style.css"))];

#[derive(Serialize)]
struct Page<'r> {
    #[serde(flatten)]
    view: &'r View<'r>,
    drawing: Option<drawing::Drawing>,
    heat_map: Option<heat_map::HeatMap<'r>>,
    /// One list for each section.
    section_charts: Vec<Vec<chart::Chart<'r>>>,
    port_charts: Vec<chart::Chart<'r>>,
    timeline_charts: Vec<chart::Chart<'r>>,
    uncharted: &'r [&'static str],
    raw: raw::Raw<'r>,
}

pub fn render(report: &Report) -> String {
    let view = View::of(report);
    let page = Page {
        drawing: drawing::of(report, &view.entries),
        heat_map: report.sign_off.as_ref().map(heat_map::of),
        section_charts: report.sections.iter().map(|section| chart::all(&section.series)).collect(),
        port_charts: chart::all(&report.exhibits.series),
        timeline_charts: (report.timeline.iter())
            .flat_map(|it| timeline::charts(it, &report.exhibits.over_time))
            .collect(),
        uncharted: &report.exhibits.uncharted,
        raw: raw::of(report),
        view: &view,
    };
    document(&REPORT, &page)
}

/// Renders the first template, which extends `frame.html`.
pub fn document(templates: &[Template], context: &impl Serialize) -> String {
    let mut environment = templates::environment();
    environment.set_formatter(|out, state, value| match value.as_str() {
        Some(text) if !value.is_safe() => {
            minijinja::escape_formatter(out, state, &Value::from(inert(text)))
        }
        _ => minijinja::escape_formatter(out, state, value),
    });
    let code = |text: &str| format!("<code>{}</code>", escaped(text));
    environment.add_filter("prose", move |text: &str| templates::prose(text, escaped, code));
    templates::render(environment, &[templates, &FRAME].concat(), context)
}

fn escaped(text: &str) -> String {
    minijinja::HtmlEscape(&inert(text)).to_string()
}
