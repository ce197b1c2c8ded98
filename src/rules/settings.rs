//! How each platform spells each setting that a fix may change.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::scope::Mistake;
use super::spelling::mistake_in;
use crate::platform::{Platform, Release};

/// The settings of one platform.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SettingsFile {
    /// Always 1.
    pub format: u32,
    /// For a CLI with modes: the command that enters its configuration, which `apply` then leaves.
    pub begin: Option<String>,
    /// What starts a rollback, when that is not `begin`.
    pub begin_rollback: Option<String>,
    /// What follows any change, to put it in force.
    #[serde(default)]
    pub apply: Vec<String>,
    /// What follows a rollback, when that is not `apply`.
    pub apply_rollback: Option<Vec<String>>,
    /// What must follow `apply` for the change to stay.
    #[serde(default)]
    pub accept: Vec<String>,
    /// A sentence on what becomes of a change that is not accepted.
    pub keep: Option<String>,
    /// What to do on a release that is older than a setting's `since`.
    pub too_old: Option<String>,
    /// By the id that signatures use.
    pub settings: BTreeMap<String, Setting>,
}

/// All but `doc` are templates over `value`, `port`, `qos_port` (its bond, if it has one), `netdev`,
/// `rdma`, `rdma_port`, `pci`, `priority`, `class`, `dscp`, `cnp_priority`, `cnp_dscp`, `pool` and
/// `other_pool` (its mode's), `release` (5.15 is 515, and one that was not read 9999), the tables
/// `had`, `want`, `usual`, `peers`, `is_usual` and `changed`, and whatever the fix gives under `with`.
/// Where QoS is set port by port, there are also `ports` (those that are up), `without` (those
/// of them with no `pfc`, `dscp` or `ecn_profile`), `own` (the port's values),
/// `queue_name`, `pfc_mode`, and the port's `ecn_profile`, `mapping_profile` and
/// `pfc_profile`, each with `usual_` before it for that of most ports.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    pub doc: String,
    /// Changing it may lose packets, or changes how running jobs are carried.
    #[serde(default)]
    pub needs_window: bool,
    /// The first release that has it.
    pub since: Option<Release>,
    /// The change in a few words that start with a verb, for the report's headline.
    pub does: Option<String>,
    /// Each line that they print is a command.
    pub run: Vec<String>,
    /// What to do when `run` prints nothing.
    pub otherwise: Option<String>,
    /// What to know before pasting it.
    pub caution: Option<String>,
    pub verify: Option<Verify>,
    /// A sentence on how long the change lasts, and how to keep it.
    pub keep: Option<String>,
    /// The rollback, when that is not `run` with the old value.
    pub undo: Option<Vec<String>>,
    /// The command that shows an old value that was not read, when that is not the one of `verify`.
    pub shows_old: Option<String>,
    /// The settings that change along with it where they differ too, however little that matters.
    #[serde(default)]
    pub goes_with: Vec<String>,
}

/// How to see that a change is in force.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Verify {
    pub run: String,
    /// What its output should hold, to follow the word "Expect".
    pub shows: String,
}

impl Setting {
    /// Whether it may be spelled differently for two ports of one switch.
    pub fn names_a_port(&self) -> bool {
        self.templates().any(|template| template.contains("port") || template.contains("_profile"))
    }

    fn templates(&self) -> impl Iterator<Item = &String> {
        let optional = [&self.does, &self.otherwise, &self.caution, &self.keep, &self.shows_old];
        let verify = self.verify.iter().flat_map(|verify| [&verify.run, &verify.shows]);
        let commands = self.run.iter().chain(self.undo.iter().flatten());
        commands.chain(optional.into_iter().flatten()).chain(verify)
    }
}

/// Each platform's files, in the order of loading.
#[derive(Default)]
pub struct Settings(Vec<Layer>);

struct Layer {
    platform: String,
    built_in: bool,
    file: SettingsFile,
}

impl Settings {
    pub(super) fn add(
        &mut self,
        platform: String,
        file: SettingsFile,
        built_in: bool,
    ) -> Result<(), Mistake> {
        if cfg!(debug_assertions) || !built_in {
            let lists = [("apply", &file.apply), ("accept", &file.accept)].into_iter();
            let lists = lists.chain(file.apply_rollback.iter().map(|it| ("apply_rollback", it)));
            let of_file = lists.flat_map(|(key, list)| list.iter().map(move |it| (key, it)));
            let of_settings = (file.settings.iter())
                .flat_map(|(id, setting)| setting.templates().map(move |it| (id.as_str(), it)));
            for (id, source) in of_file.chain(of_settings) {
                if let Some(why) = mistake_in(source) {
                    let cause = format!("setting `{id}` cannot be read: {why}");
                    return Err(Mistake::new(&format!("{id}:"), cause));
                }
            }
        }
        self.0.push(Layer { platform, built_in, file });
        Ok(())
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|layer| layer.file.settings.keys()).map(String::as_str)
    }

    pub fn get(&self, platform: &Platform, id: &str) -> Option<&Setting> {
        self.find(platform, |file| file.settings.get(id))
    }

    /// The file that says how a change is applied. Its steps belong together, so none is inherited.
    pub fn applying(&self, platform: &Platform) -> Option<&SettingsFile> {
        self.find(platform, |file| {
            Some(file).filter(|file| !file.apply.is_empty() || !file.accept.is_empty())
        })
    }

    pub fn too_old(&self, platform: &Platform) -> Option<&String> {
        self.find(platform, |file| file.too_old.as_ref())
    }

    /// A site's file wins over any built-in one, then a NIC driver's over its host's, then the later.
    fn find<'s, T>(
        &'s self,
        platform: &Platform,
        get: impl Fn(&'s SettingsFile) -> Option<T>,
    ) -> Option<T> {
        let found = self.0.iter().filter_map(|layer| {
            let is_own = layer.platform == platform.id;
            let applies = is_own || Some(&layer.platform) == platform.extends.as_ref();
            Some(((!layer.built_in, is_own), get(&layer.file).filter(|_| applies)?))
        });
        found.max_by_key(|(rank, _)| *rank).map(|(_, found)| found)
    }
}
