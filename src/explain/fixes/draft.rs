//! A plan's settings, spelled out for one platform and release.

use super::names;
use super::plan::{Plan, Step};
use super::tables::Tables;
use crate::explain::commands::platform_at;
use crate::fabric::Fabric;
use crate::platform::{Platform, Release};
use crate::report::{Fix, Verification};
use crate::rules::{Rules, Spelling};

/// A fix, with the sentences that are yet to be joined.
#[derive(Default)]
struct Draft {
    fix: Fix,
    does: Vec<String>,
    cautions: Vec<String>,
    advice: Vec<String>,
    keep: Vec<String>,
}

pub fn of<'a>(rules: &Rules, fabric: &'a Fabric<'a>, plan: &Plan) -> Fix {
    let Some(platform) = platform_at(fabric, plan.place) else { return Fix::default() };
    let release = fabric.device(plan.place.device).release().and_then(Release::find);
    let (tables, mut draft) = (Tables::of(fabric, plan), Draft::default());
    draft.fix.has_modes = rules.settings.applying(platform).is_some_and(|it| it.begin.is_some());
    for step in &plan.steps {
        let (forward, back) = tables.spellings(names::at(fabric, step.place), step);
        match step.setting.since.zip(release).filter(|(since, release)| release < since) {
            Some(releases) => draft.too_old(rules, platform, step, &forward, releases),
            None => draft.change(step, &forward, &back),
        }
    }
    draft.apply(rules, platform, &names::at(fabric, plan.place));
    let joined = |parts: Vec<String>, joint| (!parts.is_empty()).then(|| parts.join(joint));
    Fix {
        summary: joined(draft.does, ", and "),
        caution: joined(draft.cautions, " "),
        advice: joined(draft.advice, " "),
        keep_note: joined(draft.keep, " "),
        ..draft.fix
    }
}

impl Draft {
    fn change(&mut self, Step { setting, .. }: &Step, forward: &Spelling, back: &Spelling) {
        let commands = forward.commands(&setting.run);
        if commands.is_empty() {
            return add_new(&mut self.advice, forward.sentence(setting.otherwise.as_ref()));
        }
        let add = if self.fix.has_modes { add_whole } else { add_new };
        add(&mut self.fix.commands, commands);
        // What was changed last is undone first.
        let mut rollback = back.commands(setting.undo.as_ref().unwrap_or(&setting.run));
        let verify = setting.verify.as_ref();
        let spell = |source: &String| forward.commands(std::slice::from_ref(source)).pop();
        if rollback.iter().any(|command| command.contains(Spelling::OLD_VALUE)) {
            let shows = setting.shows_old.as_ref().or(verify.map(|verify| &verify.run));
            let from = shows.and_then(spell).map(|it| format!(" from `{it}`")).unwrap_or_default();
            let text = format!("The old value was not read: note it{from} before the change.");
            add_new(&mut self.cautions, [text]);
        }
        add(&mut rollback, std::mem::take(&mut self.fix.rollback));
        self.fix.rollback = rollback;
        self.fix.needs_window |= setting.needs_window;
        add_new(&mut self.does, forward.sentence(setting.does.as_ref()));
        add_new(&mut self.cautions, forward.sentence(setting.caution.as_ref()));
        add_new(&mut self.keep, forward.sentence(setting.keep.as_ref()));
        let check = verify.and_then(|it| spell(&it.run).zip(forward.sentence(Some(&it.shows))));
        if let Some((command, shows)) = check {
            expect(&mut self.fix.verify, command, shows);
        }
    }

    fn too_old(
        &mut self,
        rules: &Rules,
        platform: &Platform,
        step: &Step,
        forward: &Spelling,
        (since, release): (Release, Release),
    ) {
        let by_id = format!("change {}", step.id);
        // A setting says nothing where another's sentence covers it.
        let Some(what) = forward.sentence(step.setting.does.as_ref().or(Some(&by_id))) else {
            return;
        };
        let general = rules.settings.too_old(platform);
        self.advice.retain(|earlier| Some(earlier) != general);
        let text = format!("Release {release} has no command to {what}: that came with {since}.");
        add_new(&mut self.advice, [text].into_iter().chain(general.cloned()));
    }

    fn apply(&mut self, rules: &Rules, platform: &Platform, names: &Spelling) {
        let file = rules.settings.applying(platform);
        let Some(file) = file.filter(|_| !self.fix.commands.is_empty()) else { return };
        self.fix.commands.splice(..0, file.begin.clone());
        self.fix.commands.extend(names.commands(&file.apply));
        self.fix.keep = names.commands(&file.accept);
        add_new(&mut self.keep, file.keep.clone());
        if !self.fix.rollback.is_empty() {
            let apply = file.apply_rollback.as_ref().unwrap_or(&file.apply);
            self.fix.rollback.splice(..0, file.begin_rollback.clone().or(file.begin.clone()));
            self.fix.rollback.extend(names.commands(apply));
        }
    }
}

/// Each command is given once, with all that it should show.
pub fn expect(checks: &mut Vec<Verification>, command: String, shows: String) {
    match checks.iter_mut().find(|check| check.command == command) {
        Some(check) if check.expect.contains(&shows) => {}
        Some(check) => check.expect = format!("{}; {shows}", check.expect),
        None => checks.push(Verification { command, expect: shows }),
    }
}

/// For commands that mean something only together.
fn add_whole(lines: &mut Vec<String>, more: Vec<String>) {
    if more.starts_with(lines) {
        *lines = more;
    } else if !more.is_empty() && lines.windows(more.len()).all(|known| known != more) {
        lines.extend(more);
    }
}

fn add_new(lines: &mut Vec<String>, more: impl IntoIterator<Item = String>) {
    let known = lines.len();
    for line in more {
        if !lines[..known].contains(&line) {
            lines.push(line);
        }
    }
}
