//! The limits on input that `docs/inputs.md` states.

/// One file, archive or archive member.
pub const FILE_BYTES: u64 = 512 << 20;
/// Generous, because a switch can print all its ports as one line of JSON.
pub const LINE_BYTES: usize = 16 << 20;
/// Files in one folder tree, or members of one archive.
pub const MEMBERS: usize = 250_000;
/// What one archive unpacks to, with the archives inside it.
pub const UNPACKED_BYTES: u64 = 2 << 30;
/// Archives inside archives.
pub const NESTING: usize = 3;
/// Commands in one file, counting each host of a fan-out.
pub const BLOCKS: usize = 1_000_000;
/// Hosts that one `clush -b` or `dshbak -c` heading stands for.
pub const FOLDED_HOSTS: usize = 16_384;

pub(super) fn over(what: &str, limit: u64) -> String {
    format!("{what} is over the limit of {} MiB", limit >> 20)
}
