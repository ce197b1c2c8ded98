//! Merges the embedded playbooks, signatures and settings with those under `--rules DIR`.

#[cfg(not(target_family = "wasm"))]
mod disk;

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;

use include_dir::{Dir, include_dir};
use rayon::prelude::*;
use serde::de::DeserializeOwned;

use super::bind::{Names, well_formed};
use super::limits::SharedLimits;
use super::named::Declared;
use super::named::program::ProgramFile;
use super::scope::{FileScope, Layers, Mistake};
use super::{Playbook, RuleFile, Rules, Settings, SettingsFile, Signature, suggest};
use crate::built_in;
use crate::fabric::Setting;
use crate::platform::{Platforms, is_platform_file, not_known};
use crate::yaml::{FileError, SiteFile};

static PLAYBOOKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/playbooks");
static SIGNATURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/signatures");

const NO_RULES: &str = "this folder holds no .yaml or .yml file";

enum Document {
    Playbook(Playbook),
    Signature(Signature),
    Program(ProgramFile),
    Settings(String, SettingsFile),
}

impl Rules {
    /// As `load`, for a site's files that are not on a disk. `open` gives the file at an index.
    pub fn from_files<R: Read>(
        paths: &[&str],
        open: impl Fn(usize) -> io::Result<R>,
    ) -> anyhow::Result<Self> {
        let (mut own, mut platforms) = (Vec::new(), Vec::new());
        let mut sorted: Vec<_> = paths.iter().map(Path::new).zip(0..).collect();
        sorted.sort();
        for (path, index) in sorted {
            let list = match path {
                _ if path.iter().any(|part| part.as_encoded_bytes().starts_with(b".")) => continue,
                _ if is_rule_file(path) => &mut own,
                _ if platform_of(path).is_some() && is_platform_file(path) => &mut platforms,
                _ => continue,
            };
            list.push(SiteFile::read(paths[index].to_owned(), open(index))?);
        }
        if let (Some(path), 0) = (paths.first(), own.len() + platforms.len()) {
            let path = path.split('/').next().unwrap_or_default().to_owned();
            return Err(FileError { path, line: 1, cause: NO_RULES.to_owned() }.into());
        }
        let flaws: Vec<_> = own.iter().chain(&platforms).filter_map(|it| it.flaw.clone()).collect();
        let mut rules = Self::with(own, &platforms, &[])?;
        rules.warnings.extend(flaws);
        Ok(rules)
    }

    fn with(
        own: Vec<SiteFile>,
        own_platforms: &[SiteFile],
        limits: &[(String, f64)],
    ) -> anyhow::Result<Self> {
        let mut files = built_in_files();
        files.extend(own.into_iter().map(|it| RuleFile {
            path: it.path,
            text: it.text.into(),
            built_in: false,
        }));
        let (documents, platforms) = rayon::join(
            || files.par_iter().map(parse).collect::<Vec<_>>(),
            || Platforms::with(own_platforms),
        );
        let platforms = platforms?;
        check_defaults(&platforms, own_platforms)?;
        let mut rules = Self {
            playbooks: Vec::new(),
            signatures: Vec::new(),
            limits: BTreeMap::new(),
            platforms,
            settings: Settings::default(),
            files,
            named: Default::default(),
            warnings: Vec::new(),
            yardsticks: Default::default(),
        };
        let mut shared = SharedLimits::default();
        let mut programs = BTreeMap::new();
        for (file, document) in documents.into_iter().enumerate() {
            let added = rules.add(file, document?, &mut shared, &mut programs);
            added.map_err(|mistake| locate(&rules.files[file], mistake))?;
        }
        for (file, program) in programs.into_values() {
            let declared = program.declare(file, &mut rules.named, !rules.files[file].built_in);
            declared.map_err(|mistake| locate(&rules.files[file], mistake))?;
        }
        shared.hand_down(&mut rules.signatures);
        for (name, value) in limits {
            let set = shared.set(name, *value, &mut rules.signatures);
            set.map_err(|cause| anyhow::anyhow!("--limit: {cause}"))?;
        }
        rules.limits = shared.values;
        rules.signatures.sort_by(|a, b| a.id.cmp(&b.id));
        rules.playbooks.sort_by_key(|playbook| !playbook.when.is_empty());
        rules.bind()?;
        Ok(rules)
    }

    fn add(
        &mut self,
        file: usize,
        document: Document,
        limits: &mut SharedLimits,
        programs: &mut BTreeMap<String, (usize, ProgramFile)>,
    ) -> Result<(), Mistake> {
        match document {
            Document::Settings(folder, settings) => {
                self.platforms
                    .get(&folder)
                    .ok_or_else(|| Mistake::new("format", not_known(&folder)))?;
                well_formed(settings.format, "settings")?;
                self.settings.add(folder, settings, self.files[file].built_in)?;
            }
            Document::Signature(mut signature) => {
                well_formed(signature.format, &signature.id)?;
                limits.add_signature(&signature);
                // Other rules rely on the facts that messages supply, so a replacement inherits those.
                let replaced = self.signatures.extract_if(.., |earlier| earlier.id == signature.id);
                let inherited: Vec<_> = replaced.flat_map(|earlier| earlier.messages).collect();
                for (name, message) in inherited.into_iter().filter(|(_, it)| it.fact.is_some()) {
                    signature.messages.entry(name).or_insert(message);
                }
                self.signatures.push(Signature { file, ..signature });
            }
            Document::Program(program) => {
                well_formed(program.format, &program.id)?;
                programs.insert(program.id.clone(), (file, program));
            }
            Document::Playbook(playbook) => {
                well_formed(playbook.format, &playbook.id)?;
                limits.add_playbook(&playbook.limits);
                let mut playbook = Playbook { file, ..playbook };
                if let Some(at) = self.playbooks.iter().position(|old| old.id == playbook.id) {
                    playbook.inherit(self.playbooks.remove(at));
                    self.playbooks.insert(at, playbook);
                } else {
                    self.playbooks.push(playbook);
                }
            }
        }
        Ok(())
    }

    fn bind(&mut self) -> Result<(), FileError> {
        let (shared, of_signatures) = self.declare()?;
        let names = Names {
            platforms: &self.platforms,
            settings: &self.settings,
            signatures: self.signatures.iter().map(|signature| signature.id.clone()).collect(),
            symptoms: self.symptoms().map(|(name, _)| name.clone()).collect(),
        };
        let modes = self.platforms.iter().flat_map(|platform| platform.modes.keys());
        let modes: Vec<&str> = modes.map(String::as_str).collect();
        let (files, limits) = (&self.files, &self.limits);
        let outcome = |file: usize, bound: Result<(), Mistake>, scope: &FileScope| {
            let located = |mistake| locate(&files[file], mistake);
            bound
                .map(|()| scope.warnings.take().into_iter().map(located).collect::<Vec<_>>())
                .map_err(located)
        };
        let signatures =
            self.signatures.par_iter_mut().zip(&of_signatures).map(|(signature, own)| {
                let own_limits = signature.limits.clone();
                let scope = FileScope::new(
                    Layers { own: &own_limits, shared: limits },
                    own,
                    &shared,
                    &modes,
                );
                outcome(signature.file, names.bind_signature(signature, &scope), &scope)
            });
        let playbooks = self.playbooks.par_iter_mut().map(|playbook| {
            let scope =
                FileScope::new(Layers { own: limits, shared: limits }, &shared, &shared, &modes);
            outcome(playbook.file, names.bind_playbook(playbook, &scope), &scope)
        });
        for warnings in signatures.chain(playbooks).collect::<Vec<_>>() {
            self.warnings.extend(warnings?);
        }
        self.warnings.dedup();
        Ok(())
    }

    /// The counters and messages of all the playbooks, which every file sees, and of each signature.
    fn declare(&mut self) -> Result<(Declared, Vec<Declared>), FileError> {
        let mut add = |to: &mut Declared, file: usize, rules| {
            let file = &self.files[file];
            let added = to.add(rules, &mut self.named, !file.built_in);
            added.map_err(|(name, cause)| locate(file, Mistake::new(&format!("{name}:"), cause)))
        };
        let mut shared = Declared::default();
        for playbook in &self.playbooks {
            add(&mut shared, playbook.file, (&playbook.counters, &playbook.messages))?;
        }
        let mut of_signatures = Vec::new();
        for signature in &self.signatures {
            let mut own = Declared::default();
            add(&mut own, signature.file, (&signature.counters, &signature.messages))?;
            of_signatures.push(own);
        }
        Ok((shared, of_signatures))
    }
}

fn built_in_files() -> Vec<RuleFile> {
    let platforms = PLAYBOOKS.dirs().flat_map(Dir::dirs).flat_map(Dir::files);
    let programs = PLAYBOOKS.get_dir("programs").into_iter().flat_map(Dir::files);
    let playbooks =
        PLAYBOOKS.files().chain(platforms).chain(programs).map(|file| ("playbooks", file));
    let all = playbooks.chain(SIGNATURES.files().map(|file| ("signatures", file)));
    let file = |(folder, file): (&str, &'static include_dir::File)| RuleFile {
        path: format!("{folder}/{}", file.path().display()),
        text: file.contents_utf8().unwrap_or_default().into(),
        built_in: true,
    };
    all.filter(|(_, file)| is_rule_file(file.path())).map(file).collect()
}

/// The platform module loads the descriptions and the reads.
fn is_rule_file(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_yaml =
        |e: &std::ffi::OsStr| e.eq_ignore_ascii_case("yaml") || e.eq_ignore_ascii_case("yml");
    path.extension().is_some_and(is_yaml)
        && !stem.starts_with('.')
        && (platform_of(path).is_none() || !is_platform_file(path))
}

fn platform_of(path: &Path) -> Option<String> {
    let folder =
        path.parent().filter(|folder| folder.parent().is_some_and(|p| p.ends_with("platforms")))?;
    Some(folder.file_name()?.to_string_lossy().into_owned())
}

/// A misspelt id would silently leave a mode with no default.
fn check_defaults(platforms: &Platforms, own: &[SiteFile]) -> Result<(), FileError> {
    let compared = Setting::OF_SWITCHES.map(Setting::name);
    for platform in platforms.iter() {
        let mut ids = platform.modes.values().flat_map(|mode| mode.defaults.keys());
        if let Some(id) = ids.find(|id| !compared.contains(&id.as_str())) {
            let hint = suggest(id, compared.into_iter());
            let mistake = Mistake::new(id, format!("no compared setting is named `{id}`{hint}"));
            let own = own.iter().find(|file| file.path == platform.path);
            let text = own.map(|file| file.text.clone()).unwrap_or_default().into();
            let file = RuleFile { path: platform.path.clone(), text, built_in: false };
            return Err(locate(&file, mistake));
        }
    }
    Ok(())
}

fn parse(file: &RuleFile) -> Result<Document, FileError> {
    let RuleFile { path, text, .. } = file;
    let declares = |key: &str| {
        text.lines().any(|line| {
            let rest = line.trim_start().trim_start_matches('"').strip_prefix(key);
            rest.is_some_and(|rest| rest.trim_start_matches('"').trim_start().starts_with(':'))
        })
    };
    match platform_of(Path::new(path)).filter(|_| !declares("patterns") && !declares("steps")) {
        Some(folder) => file.parse().map(|file| Document::Settings(folder, file)),
        None if !declares("patterns") && declares("steps") => file.parse().map(Document::Playbook),
        None if !declares("patterns") && declares("sources") => file.parse().map(Document::Program),
        None => file.parse().map(Document::Signature),
    }
}

impl RuleFile {
    fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        built_in::parse(&self.path, &self.text, self.built_in)
    }
}

/// The first line that holds the words at fault, outside a comment.
fn locate(file: &RuleFile, Mistake { near, cause }: Mistake) -> FileError {
    let ends_there = |line: &str, at: usize| {
        let is_name = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
        !(near.ends_with(is_name) && line[at + near.len()..].starts_with(is_name))
    };
    let holds = |line: &str| {
        !line.trim_start().starts_with('#')
            && line.match_indices(&near).any(|(at, _)| ends_there(line, at))
    };
    let line = file.text.lines().position(holds).map_or(1, |index| index as u64 + 1);
    FileError { path: file.path.clone(), line, cause }
}
