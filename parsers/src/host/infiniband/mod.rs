//! infiniband-diags.

pub mod counters;
pub mod ibstat;
pub mod sminfo;
pub mod topology;

/// A GUID as sixteen lower-case digits, from `0x2c90300e8cfc0` or `0002:c903:00e8:cfc0`.
pub fn guid(text: &str) -> Option<String> {
    let hex = text.strip_prefix("0x").unwrap_or(text).replace(':', "");
    u64::from_str_radix(&hex, 16)
        .ok()
        .filter(|_| hex.len() >= 10)
        .map(|guid| format!("{guid:016x}"))
}
