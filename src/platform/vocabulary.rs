//! The built-in platforms' words, for reading a capture, which comes before any rules.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Archive;
use super::load::built_in_descriptions;

/// The part of a `platform.yaml` that needs no pattern compiled.
#[derive(Deserialize)]
struct Words {
    #[serde(default)]
    programs: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    names: Names,
    archive: Option<Archive>,
}

#[derive(Default, Deserialize)]
struct Names {
    front_panel: Option<String>,
    factory: Option<String>,
}

/// A mistake in a built-in file is reported when the rules load.
static ALL: LazyLock<Vec<Words>> = LazyLock::new(|| {
    built_in_descriptions()
        .filter_map(|path| crate::built_in::parse(&path, "", true).ok())
        .collect()
});

pub fn programs() -> impl Iterator<Item = &'static str> {
    ALL.iter().flat_map(|words| words.programs.keys()).map(String::as_str)
}

/// The first arguments that make a line with this program a command. Empty when it needs none.
pub fn verbs(program: &str) -> Option<&'static [String]> {
    static VERBS: LazyLock<BTreeMap<&str, Vec<String>>> = LazyLock::new(|| {
        let mut all: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for (program, verbs) in ALL.iter().flat_map(|words| &words.programs) {
            all.entry(program).or_default().extend_from_slice(verbs);
        }
        all
    });
    VERBS.get(program).map(Vec::as_slice)
}

pub fn archives() -> impl Iterator<Item = &'static Archive> {
    ALL.iter().filter_map(|words| words.archive.as_ref())
}

/// Whether a switch's port names start so, before their number.
pub fn is_port_stem(stem: &str) -> bool {
    ALL.iter().any(|words| {
        words.names.front_panel.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(stem))
    })
}

/// Whether devices are shipped with this host name or account.
pub fn is_factory_name(name: &str) -> bool {
    ALL.iter().any(|words| words.names.factory.as_deref() == Some(name))
}
