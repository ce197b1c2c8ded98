//! Fills in the templates of a setting: its commands, and its sentences.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use minijinja::{Environment, Value};

use super::template;
use crate::phrases::{one_line, squeezed};
use crate::platform::quote;
use crate::units;

/// Whatever is put into a command is quoted, unless it is a `<placeholder>` of ours.
static COMMANDS: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = template::environment();
    environment.set_formatter(|out, _, value| {
        let text = value.to_string();
        let text = if value.is_safe() { text.as_str().into() } else { quote(&text) };
        out.write_str(&text).map_err(Into::into)
    });
    environment
});

static SENTENCES: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = template::environment();
    environment.add_filter("size", |value: Value| {
        value.to_string().parse().map_or(value, |bytes| units::size(bytes).into())
    });
    environment
});

/// What a setting's templates may use, by name. Any other name prints as `<name>`.
#[derive(Clone, Default)]
pub struct Spelling(BTreeMap<String, Value>);

impl Spelling {
    /// Stands in a rollback for a value that the evidence does not give.
    pub const OLD_VALUE: &str = "<old-value>";
    pub const NEW_VALUE: &str = "<value>";

    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.0.insert(name.to_owned(), value.into());
    }

    /// Text from the evidence, or else a placeholder. A line break would start a command.
    pub fn text(text: Option<&str>, placeholder: &str) -> Value {
        text.map_or_else(|| Value::from_safe_string(placeholder.into()), |it| one_line(it).into())
    }

    /// Each line that the templates print is a command.
    pub fn commands(&self, sources: &[String]) -> Vec<String> {
        let texts = sources.iter().filter_map(|source| self.render(&COMMANDS, source));
        let text = texts.collect::<Vec<_>>().join("\n");
        text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()
    }

    pub fn sentence(&self, source: Option<&String>) -> Option<String> {
        Some(squeezed(&self.render(&SENTENCES, source?)?)).filter(|text| !text.is_empty())
    }

    fn render(&self, environment: &Environment, source: &str) -> Option<String> {
        if !source.contains('{') {
            return Some(source.to_owned());
        }
        let template = environment.template_from_str(source).ok()?;
        let used = template.undeclared_variables(false).into_iter();
        let used = used.filter(|name| environment.globals().all(|(global, _)| global != name));
        let value = |name: String| {
            let placeholder =
                || Value::from_safe_string(format!("<{}>", name.trim_start_matches("qos_")));
            let value = self.0.get(&name).cloned().unwrap_or_else(placeholder);
            (name, value)
        };
        template.render(Value::from(used.map(value).collect::<BTreeMap<_, _>>())).ok()
    }
}

/// Why a template cannot be read.
pub(super) fn mistake_in(source: &str) -> Option<String> {
    COMMANDS.template_from_str(source).err().map(|error| template::describe(&error))
}
