//! Spells a whole fix with this fabric's names and values: the change, how to verify it, how to
//! keep it and how to roll it back.

mod by_port;
mod draft;
mod names;
mod plan;
mod schedule;
mod tables;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::engine::judge::Match;
use crate::fabric::Fabric;
use crate::report::Fix;
use crate::rules::Rules;
use plan::{Key, Plan};

/// The fixes spelled so far. A switch's fault may show on every port, and has one fix.
#[derive(Default)]
pub struct Fixes(Mutex<HashMap<Key, Arc<OnceLock<Fix>>>>);

impl Fixes {
    /// `confirm` is the command that shows the finding.
    pub fn of<'a>(
        &self,
        rules: &Rules,
        fabric: &'a Fabric<'a>,
        matches: &[Match],
        confirm: &str,
    ) -> Option<Fix> {
        let plan = Plan::of(rules, fabric, matches)?;
        let device = fabric.device(plan.place.device);
        let mut fix = Fix::default();
        if !plan.steps.is_empty() {
            let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let spelled = Arc::clone(known.entry(plan.key(fabric)).or_default());
            drop(known);
            fix = spelled.get_or_init(|| draft::of(rules, fabric, &plan)).clone();
        }
        fix.device = device.name().to_owned();
        fix.advice = fix.advice.into_iter().chain(plan.advice).reduce(|a, b| format!("{a} {b}"));

        let lead = &matches[0];
        let cured = lead.pattern.verify.as_ref().or(lead.signature.verify.as_ref());
        if let Some(cured) = cured.filter(|_| !confirm.is_empty()) {
            let command = match lead.place.device == device.id || confirm.contains("  # on ") {
                true => confirm.to_owned(),
                false => format!("{confirm}  # on {}", fabric.device(lead.place.device).name()),
            };
            draft::expect(&mut fix.verify, command, cured.clone());
        }
        Some(fix).filter(|fix| !fix.commands.is_empty() || fix.advice.is_some())
    }
}
