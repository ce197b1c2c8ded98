//! `mesh`, the search for what the bad runs share, and the sign-off.

mod cluster;
#[cfg(target_os = "linux")]
#[path = "../live/lab/mod.rs"]
#[allow(dead_code, unused_imports)]
mod lab;
#[cfg(target_os = "linux")]
mod live;
mod pasted;
mod rounds;
mod seeded;
mod sign_off;
#[cfg(target_os = "linux")]
mod stand_ins;
