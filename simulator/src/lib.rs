//! Made-up fabrics with known faults, printed as the transcripts that an engineer would send.
//!
//! It models where each counter moves, not how far a real switch would move it.

mod faults;
mod model;
mod print;
pub mod samples;
mod shape;
mod traffic;

pub use faults::{Fault, Truth};
pub use model::{Device, Moved, Net, Nic, Port, Qos};
pub use print::{Entry, Log};
pub use shape::Shape;
