//! The labels of blocks that mean something to the diagnosis or to a bundle.

pub const PREFLIGHT: &str = "preflight";
/// Each sender alone.
pub const CONTROL: &str = "control";
/// All senders at once.
pub const INCAST: &str = "incast";
/// The rounds of a mesh, with the counters around them.
pub const MESH: &str = "mesh";
pub const SMALL_MESSAGES: &str = "small-messages";
/// All that `run --watch` saves.
pub const WATCH: &str = "watch";
pub const AFTER_CLEARING: &str = "after-clearing";

/// Why a load was given up, where that counts against it.
pub const HUNG: &str = "did not finish in time";
