//! Sends commands to devices. Knows nothing of what the output means.

pub mod allow;
