//! The engine for the page. An instance answers one request, and is then thrown away.

mod page;
mod request;
mod verbs;

use roce_triage::phrases::inert;

/// Reads the page's request, and gives it each part of the answer, or an `error`.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn answer() {
    std::panic::set_hook(Box::new(|panic| page::give("error", format!("roce-triage {panic}"))));
    if let Err(error) = request::read().and_then(|request| verbs::answer(&request)) {
        page::give("error", format!("{error:#}").lines().map(inert).collect::<Vec<_>>().join("\n"));
    }
}
