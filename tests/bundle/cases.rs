//! Every shared case survives bundling and redaction.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use regex::Regex;
use roce_triage::bundle::redact::Map;

use crate::{Desk, findings, unpack};

/// Host names, domains, addresses and MACs, found with none of the product's own patterns.
fn identifiers(text: &str, patterns: &[Regex]) -> BTreeSet<String> {
    let found = patterns.iter().flat_map(|pattern| pattern.captures_iter(text));
    let mut all: BTreeSet<_> = found.map(|found| found[1].to_lowercase()).collect();
    all.retain(|word| !["00:00:00:00:00:00", "ff:ff:ff:ff:ff:ff", "127.0.0.1"].contains(&&**word));
    all
}

fn original_text(case: &Path) -> String {
    if case.is_dir() {
        return std::fs::read_dir(case)
            .unwrap()
            .map(|it| original_text(&it.unwrap().path()))
            .collect();
    }
    let files = match case.extension().is_some_and(|extension| extension == "gz") {
        true => unpack(case).into_iter().map(|(_, bytes)| bytes).collect(),
        false => vec![std::fs::read(case).unwrap()],
    };
    let ascii = files.iter().flatten().filter(|byte| (1..128).contains(*byte));
    ascii.map(|&byte| char::from(byte)).collect()
}

/// Findings of one id, severity and confidence rank by name, which a pseudonym changes.
fn with_ties_sorted(mut findings: Vec<String>) -> Vec<String> {
    let tied = |a: &String, b: &String| a.split(' ').take(3).eq(b.split(' ').take(3));
    findings.chunk_by_mut(tied).for_each(|tie| tie.sort_by_key(|line| line.to_lowercase()));
    findings
}

fn problems(case: &Path, patterns: &[Regex]) -> Vec<String> {
    let (desk, path) = (Desk::new(), case.to_str().unwrap());
    let mut problems = Vec::new();
    let expected = findings(&desk.replay(path));
    let mut compare = |what: &str, expected: &[String], found: Vec<String>| {
        let differs = expected.iter().zip(&found).find(|(a, b)| !a.eq_ignore_ascii_case(b));
        if differs.is_some() || found.len() != expected.len() {
            problems.push(format!("{path}: the {what} replays differently: {differs:?}"));
        }
    };
    desk.bundle(&[path, "-o", "plain.tgz"]);
    compare("bundle", &expected, findings(&desk.replay("plain.tgz")));

    let seeded = serde_json::json!({"title": "", "format": 1, "key": path.rsplit('/').next().unwrap().repeat(4), "names": {}, "values": {}});
    desk.write("m.json", seeded.to_string());
    desk.bundle(&[path, "-o", "redacted.tgz", "--redact", "--map", "m.json"]);
    let map = Map::from_json(std::str::from_utf8(&desk.read("m.json")).unwrap()).unwrap();
    let restored = map.restore(&findings(&desk.replay("redacted.tgz")).join("\n"));
    let restored = with_ties_sorted(restored.lines().map(String::from).collect());
    compare("redacted bundle", &with_ties_sorted(expected), restored);

    let real = identifiers(&original_text(case), patterns);
    let finder =
        aho_corasick::AhoCorasick::builder().ascii_case_insensitive(true).build(&real).unwrap();
    let leaks = |name: &str| -> BTreeSet<String> {
        let text: String =
            desk.members(name).into_iter().flat_map(|(path, text)| [path, text]).collect();
        // The pseudonym `leaf-10` is not the real `leaf-1`.
        let ends_there = |at: &aho_corasick::Match| {
            let around_end = text.as_bytes().get(at.end() - 1..=at.end());
            !around_end.is_some_and(|pair| pair.iter().all(u8::is_ascii_digit))
        };
        finder
            .find_overlapping_iter(&text)
            .filter(ends_there)
            .map(|at| text[at.range()].to_owned())
            .collect()
    };
    assert!(real.len() < 3 || !leaks("plain.tgz").is_empty(), "the search itself finds nothing");
    problems.extend(leaks("redacted.tgz").iter().map(|word| format!("{path}: {word} is left")));
    problems
}

#[test]
#[ignore = "slow in a debug build: `scripts/test score` runs it on the release binary"]
fn bundles_replay_to_the_same_findings_and_redacted_ones_name_nobody() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/cases");
    let Ok(sets) = std::fs::read_dir(&shared) else {
        assert!(std::env::var_os("CI").is_none(), "../shared/cases is absent");
        return eprintln!("skipped: ../shared/cases is absent");
    };
    let sets = sets.map(|set| set.unwrap().path()).filter(|set| !set.ends_with("scale"));
    let sets = sets.chain([shared.join("../field/mixed")]);
    let files =
        sets.flat_map(|set| std::fs::read_dir(set).unwrap()).map(|file| file.unwrap().path());
    let cases: Vec<PathBuf> = files.filter(|file| !file.ends_with("expected.json")).collect();
    assert!(!cases.is_empty());
    let patterns = [
        r"@([a-z][a-z0-9-]+)(?::~|:/|:mgmt| ~)",
        r"(?m)^([a-z][a-z0-9-]+)# ?show ",
        r"(?m)^(?:Et|Ethernet)[0-9/]+ +([a-z][a-z0-9-]*[0-9]) +[!-~]+ +[A-Z0-9]",
        r"SysName: +([a-z0-9-]+)",
        r"(?m)^(?:> )?([a-z0-9-]+):\d+:\d+ \[",
        r" swp +([a-z][a-z0-9-]+)[!-~]* +[!-~]",
        r"\.([a-z0-9-]+\.example)\.",
        r"\b(\d+\.\d+\.\d+\.\d+)\b",
        r"\b((?:[0-9a-f]{2}:){5}[0-9a-f]{2})\b",
        r"(ff:fe[0-9a-f]{2}:[0-9a-f]{4}|ffff:[0-9a-f]{4}:[0-9a-f]{4})",
    ];
    let patterns = patterns.map(|pattern| Regex::new(&format!("(?-u){pattern}")).unwrap());
    let problems: Vec<String> =
        cases.par_iter().flat_map(|case| problems(case, &patterns)).collect();
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}
