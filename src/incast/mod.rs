//! Drives `roce-incast` on the hosts, over SSH.
