//! The types of playbooks and signatures, and how they are loaded and linted.

mod bind;
mod clause;
mod comparison;
mod condition;
mod fact_path;
mod limits;
mod load;
mod named;
mod operand;
mod playbook;
mod scope;
mod settings;
mod signature;
mod spelling;
mod subject_path;
mod template;
mod tokens;
mod wording;

use std::collections::BTreeMap;

pub use condition::{Condition, Truth};
pub use fact_path::{FactPath, Facts};
pub use named::MessageRule;
pub use named::program::ProgramFile;
pub use playbook::{Check, Limit, Playbook, Step, Symptom};
pub use scope::suggest;
pub use settings::{Setting, Settings, SettingsFile};
pub use signature::{
    Case, CaseValue, Change, Confirm, Expectation, Explains, FixPlan, Pattern, RuleOut, Signature,
    Suspect, Variant,
};
pub use spelling::Spelling;
pub use subject_path::{SubjectPath, Trail};
pub use wording::Wording;

use crate::capture::Capture;
use crate::evidence::named::Named;
use crate::fabric::expected::Yardsticks;
use crate::fabric::{Fabric, Thresholds};
use crate::platform::Platforms;
use crate::yaml::FileError;

/// The built-in rules, with the user's laid over them.
pub struct Rules {
    /// In the order in which their steps are reported.
    pub playbooks: Vec<Playbook>,
    /// Sorted by id.
    pub signatures: Vec<Signature>,
    /// Those that every file may use. A signature has its own as well.
    pub limits: BTreeMap<String, Limit>,
    /// The counters and messages that any of them names.
    pub named: Named,
    pub platforms: Platforms,
    pub settings: Settings,
    /// The playbook and signature files in force.
    pub files: Vec<RuleFile>,
    /// Mistakes that fail `rules lint`, and that stored files may hold and still load.
    pub warnings: Vec<FileError>,
    pub yardsticks: Yardsticks,
}

pub struct RuleFile {
    pub path: String,
    pub text: std::borrow::Cow<'static, str>,
    pub built_in: bool,
}

impl Rules {
    pub fn playbook(&self, id: &str) -> Option<&Playbook> {
        self.playbooks.iter().find(|playbook| playbook.id == id)
    }

    pub fn signature(&self, id: &str) -> Option<&Signature> {
        self.signatures.iter().find(|signature| signature.id == id)
    }

    pub fn symptoms(&self) -> impl Iterator<Item = (&String, &Symptom)> {
        self.playbooks.iter().flat_map(|playbook| &playbook.symptoms)
    }

    /// The limits that shape the fabric's walks.
    pub fn thresholds(&self) -> Thresholds {
        Thresholds::named(|name| self.limits.get(name).map_or(f64::NAN, |limit| limit.value))
    }

    /// Reads a capture as these rules need it.
    pub fn fabric_of<'a>(&'a self, capture: &'a Capture) -> Fabric<'a> {
        let mut fabric = Fabric::build(capture, &self.named, &self.platforms, self.thresholds());
        self.yardsticks.apply(&mut fabric);
        fabric
    }
}
