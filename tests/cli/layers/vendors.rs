//! A switch OS's commands, port names and defaults belong in its platform folder.

use std::path::Path;

use regex::Regex;
use roce_triage::platform::{DefaultValue, DeviceKind, Platforms};

use super::source::{self, Source};
use crate::{ROOT, files_under, project_file};

/// Lists that keep a device or a secret safe are compiled in, beyond the reach of a rule file.
const SAFETY_LISTS: [&str; 3] = ["collect/allow/", "bundle/redact/", "capture/text/secrets"];

/// Finds in a string whatever the switch platforms' own files spell.
fn vendor_words(platforms: &Platforms) -> Regex {
    let mut words = Vec::new();
    for platform in platforms.running_on(DeviceKind::Switch) {
        let names = &platform.names;
        let pools = platform.modes.values().flat_map(|mode| &mode.pools);
        // `show` is a plain word, and every switch's own CLI has it.
        let anywhere = (platform.programs.keys().filter(|program| *program != "show"))
            .chain([&names.peer_link, &names.global_profile, &platform.busy].into_iter().flatten())
            .chain(pools.flat_map(|pools| [&pools.roce, &pools.other]));
        words.extend(anywhere.map(|word| format!(r"(^|[^\w-]){}($|[^\w-])", regex::escape(word))));
        words.extend(names.front_panel.iter().map(|stem| format!(r"\b{stem}(\b|\d)")));
        words.extend(platform.json_suffix.iter().map(|suffix| regex::escape(suffix)));
        // In a sentence, `lossless` is a plain word.
        let alone = platform.modes.keys().chain(&names.factory);
        words.extend(alone.map(|word| format!("^{}$", regex::escape(word))));
    }
    Regex::new(&words.join("|")).unwrap()
}

/// The defaults that are too particular to be any other number.
fn thresholds(platforms: &Platforms) -> Regex {
    let modes = platforms.iter().flat_map(|platform| platform.modes.values());
    let large = modes.flat_map(|mode| mode.defaults.values()).filter_map(|value| match value {
        DefaultValue::Number(number) if *number > 1000.0 => Some(number.to_string()),
        _ => None,
    });
    Regex::new(&format!(r"\b({})\b", large.collect::<Vec<_>>().join("|"))).unwrap()
}

fn spelled(source: &Source, words: &Regex, thresholds: &Regex) -> Vec<String> {
    // The examples under `--help` show real names.
    let strings = source.strings.iter().filter(|text| !text.contains("Examples:"));
    let code = source.code.replace('_', "");
    let found = strings.filter_map(|text| words.find(text)).chain(thresholds.find(&code));
    found.map(|it| format!("src/{} spells {:?}", source.file.display(), it.as_str())).collect()
}

#[test]
fn no_stage_spells_a_command_a_port_name_or_a_default_of_a_switch_os() {
    let platforms = Platforms::load(&[]).unwrap();
    let (words, thresholds) = (vendor_words(&platforms), thresholds(&platforms));
    let mut sources = source::all();
    let scripts = files_under(Path::new(ROOT).join("src"), "").into_iter();
    for file in scripts.filter(|file| file.extension().is_some_and(|it| it == "sh")) {
        let strings = vec![project_file(Path::new("src").join(&file))];
        sources.push(Source { file, code: String::new(), strings });
    }
    sources
        .retain(|it| !SAFETY_LISTS.iter().any(|list| it.file.to_str().unwrap().starts_with(list)));
    let found: Vec<_> = sources.iter().flat_map(|it| spelled(it, &words, &thresholds)).collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn each_kind_of_vendor_literal_would_be_caught() {
    let platforms = Platforms::load(&[]).unwrap();
    let (words, thresholds) = (vendor_words(&platforms), thresholds(&platforms));
    let count = |code| spelled(&Source::new("fabric/x.rs", code), &words, &thresholds).len();
    let caught =
        [r#""nv show""#, r#""swp""#, r#"" -o json""#, r#""peerlink""#, r#""lossy""#, "150_000.0"];
    assert_eq!(caught.map(count), [1; 6]);
    assert_eq!(count(r#"let env = "the lossless class"; // nv show"#), 0);
}
