//! Opens a page from a file in headless Chromium, and reports what the browser made of it.

use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;

/// The page has no script and allows none, so another page frames it and looks inside.
const PROBE: &str = include_str!("probe.html");

#[derive(Debug, Deserialize)]
pub struct Seen {
    pub title: String,
    pub text: String,
    /// The distinct names of its elements, and of their attributes.
    pub elements: Vec<String>,
    pub attributes: Vec<String>,
    pub links: Vec<Link>,
    /// Quoted lines that have no link.
    pub unlinked: usize,
    pub cards: Vec<Card>,
    pub scrolls_sideways: bool,
}

#[derive(Debug, Deserialize)]
pub struct Link {
    pub href: String,
    /// `source:line`, for a link to a quoted line.
    pub title: String,
    /// The text and line number of what it leads to.
    pub target: Option<(String, Option<String>)>,
    pub target_in_view: bool,
}

#[derive(Debug, Deserialize)]
pub struct Card {
    pub state: String,
    pub lines: Vec<String>,
    pub text_fits: bool,
    pub overlaps: bool,
}

fn chromium() -> Option<PathBuf> {
    let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    let places = |name| folders.iter().map(move |folder| folder.join(name));
    ["chromium", "chromium-browser", "google-chrome"]
        .into_iter()
        .flat_map(places)
        .find(|p| p.is_file())
}

#[cfg(unix)]
fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

#[cfg(not(unix))]
fn is_root() -> bool {
    false
}

/// `None` when there is no browser.
pub fn open(page: &str) -> Option<Seen> {
    let Some(chromium) = chromium() else {
        assert!(std::env::var_os("CI").is_none(), "CI needs chromium");
        eprintln!("skipped: chromium is not on the PATH");
        return None;
    };
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("page.html"), page).unwrap();
    std::fs::write(path("probe.html"), PROBE).unwrap();
    let output = assert_cmd::Command::new(chromium)
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update"])
        .args(["--allow-file-access-from-files", "--window-size=1300,1000", "--dump-dom"])
        .args(is_root().then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", path("profile").display()))
        .arg(format!("file://{}", path("probe.html").display()))
        .timeout(Duration::from_secs(300))
        .output()
        .unwrap();
    let dom = String::from_utf8_lossy(&output.stdout);
    let found = dom.split_once("<output>").and_then(|(_, rest)| rest.split_once("</output>"));
    let json = found.map_or("", |(json, _)| json);
    let complaint = String::from_utf8_lossy(&output.stderr);
    Some(serde_json::from_str(json).unwrap_or_else(|error| panic!("{error}: {dom}\n{complaint}")))
}
