//! What the host playbooks may also send to a host. Each may also start with `sudo -n `.

pub const SHAPES: &[&str] = &[];
