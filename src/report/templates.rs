//! What the HTML and Markdown templates have in common.

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior, Value};
use serde::Serialize;

use crate::phrases::{capitalised, file_name, plural, some_of, squeezed};
use crate::units;

/// A template's name and source.
pub type Template = (&'static str, &'static str);

pub fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    let mut syntax = SyntaxConfig::builder();
    syntax.trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true);
    environment.set_syntax(syntax.build().expect("the delimiters are the defaults"));
    environment.add_global("version", env!("CARGO_PKG_VERSION"));
    environment.add_filter("percent", units::percent);
    environment.add_filter("seconds", units::seconds);
    environment.add_filter("plural", |count: usize, noun: &str| plural(count, noun));
    environment.add_filter("some_of", |names: Vec<String>, most| some_of(names.into_iter(), most));
    environment.add_filter("file_name", |path: &str| file_name(path).to_owned());
    environment.add_filter("squeezed", squeezed);
    environment.add_filter("sentence", capitalised);
    environment
}

/// Sentences with `commands` in them. `words` and `code` each make one part safe to show.
pub fn prose(text: &str, words: fn(&str) -> String, code: fn(&str) -> String) -> Value {
    let is_paired = text.matches('`').count().is_multiple_of(2) && !text.contains("``");
    let parts = text.split(|c| c == '`' && is_paired).zip([words, code].into_iter().cycle());
    Value::from_safe_string(parts.map(|(part, show)| show(part)).collect())
}

/// Renders the first template, which may use the others.
pub fn render(
    mut environment: Environment<'static>,
    templates: &[Template],
    context: &impl Serialize,
) -> String {
    let loaded = templates.iter().try_for_each(|(name, text)| environment.add_template(name, text));
    let page =
        loaded.and_then(|()| environment.get_template(templates[0].0)?.render(Serde(context)));
    page.unwrap_or_else(|error| panic!("a built-in template is broken: {error:#}"))
}
