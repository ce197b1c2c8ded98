//! Sentences with facts in them.

use std::sync::LazyLock;

use minijinja::{Environment, State, Value};
use schemars::JsonSchema;
use serde::Deserialize;

use super::fact_path::Facts;
use super::operand::{Operand, context};
use super::scope::{Mistake, Scope};
use super::template::{self, describe};
use crate::evidence::known::Lines;
use crate::facts::Datum;
use crate::phrases::squeezed;
use crate::units;

/// What an unknown fact prints as.
pub const UNKNOWN: &str = "unknown";

type Spelling = fn(f64) -> String;

/// The name under which a template is given the values that are only upper bounds.
const BOUNDS: &str = "bounds";

static ENVIRONMENT: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = template::environment();
    environment.set_formatter(|out, _, value| {
        match bool::try_from(value.clone()) {
            Ok(flag) => out.write_str(if flag { "on" } else { "off" }),
            Err(_) if value.is_undefined() => out.write_str(UNKNOWN),
            Err(_) => write!(out, "{value}"),
        }
        .map_err(Into::into)
    });
    let formats: [(&str, Spelling); 5] = [
        ("size", units::size),
        ("count", units::count),
        ("gbps", units::gbps),
        ("seconds", units::seconds),
        ("whole", |number| format!("{number:.0}")),
    ];
    for (name, format) in formats {
        environment.add_filter(name, move |value: Value| match f64::try_from(value.clone()) {
            Ok(number) => Value::from(format(number)),
            Err(_) => value,
        });
    }
    environment.add_filter("percent", |state: &State, value: Value| {
        let Ok(share) = f64::try_from(value.clone()) else { return value };
        let bounds = state.lookup(BOUNDS).and_then(|bounds| bounds.try_iter().ok());
        let is_bound = bounds.into_iter().flatten().any(|bound| bound == value);
        Value::from(if is_bound { units::percent_at_most(share) } else { units::percent(share) })
    });
    environment
});

/// A minijinja template over facts, with the filters `percent`, `size`, `count`, `gbps`,
/// `seconds` and `whole`. An unknown fact prints as `unknown`, a flag as `on` or `off`, and a share
/// that is only a bound with `at most`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Wording {
    pub source: String,
    #[serde(skip)]
    operands: Vec<Operand>,
}

impl Wording {
    pub fn is_plain(&self) -> bool {
        !self.source.contains('{')
    }

    pub(super) fn bind(&mut self, scope: Scope) -> Result<(), Mistake> {
        if self.is_plain() {
            return Ok(());
        }
        let mistake = |error| {
            let near = self.source.split_whitespace().take(3).collect::<Vec<_>>().join(" ");
            Mistake::new(&near, format!("this text cannot be read: {}", describe(&error)))
        };
        let template = ENVIRONMENT.template_from_str(&self.source).map_err(mistake)?;
        self.operands = Operand::all(template.undeclared_variables(true), &self.source, scope)?;
        // Filters are looked up only when they run.
        let unknown: Vec<_> = self.operands.iter().map(|operand| (operand.name(), None)).collect();
        match template.render(context(&unknown)) {
            Err(error) if error.kind() == minijinja::ErrorKind::UnknownFilter => {
                Err(mistake(error))
            }
            _ => Ok(()),
        }
    }

    /// The sentence, and the lines behind the facts in it.
    pub fn render<'a>(&self, facts: &impl Facts<'a>) -> (String, Vec<Lines>) {
        let (mut lines, mut bounds) = (Vec::new(), Vec::new());
        let mut value = |operand: &Operand| {
            let known = operand.get(facts).ok()?;
            if let (Datum::Number(bound), true) = (&known.value, known.is_bound()) {
                bounds.push(*bound);
            }
            lines.push(known.lines);
            Some(known.value)
        };
        let values: Vec<_> = self.operands.iter().map(|o| (o.name(), value(o))).collect();
        let text = if self.is_plain() {
            Ok(self.source.clone())
        } else {
            let all = minijinja::value::merge_maps([context(&values), minijinja::context!(bounds)]);
            ENVIRONMENT
                .render_str(&self.source, all)
                .map(|text| text.replace("up to at most", "at most"))
        };
        let text = text.unwrap_or_else(|_| UNKNOWN.to_owned());
        (squeezed(&text), lines)
    }

    pub fn text<'a>(&self, facts: &impl Facts<'a>) -> String {
        self.render(facts).0
    }

    /// The text, unless it is nothing but an unknown fact.
    pub fn value<'a>(&self, facts: &impl Facts<'a>) -> Option<String> {
        Some(self.text(facts)).filter(|text| text != UNKNOWN)
    }
}
