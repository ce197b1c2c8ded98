//! The readers, through the crate's public interface.

mod cuts;
mod pastes;
mod published;
mod switch;
mod transcript;
