//! The readers, through the crate's public interface.

mod cuts;
mod host_layouts;
mod pastes;
mod published;
mod shared;
mod show;
mod switch;
mod transcript;
