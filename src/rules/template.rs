//! What the templates in rule files have in common.

use minijinja::{AutoEscape, Environment, UndefinedBehavior};

/// An unknown name is no error, and no template runs for long.
pub fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Chainable);
    environment.set_fuel(Some(20_000));
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    environment
}

pub fn describe(error: &minijinja::Error) -> String {
    error.detail().map_or_else(|| error.kind().to_string(), str::to_owned)
}
