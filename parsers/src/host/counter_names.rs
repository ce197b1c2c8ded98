//! What drivers call their counters.

use super::broadcom;
use crate::Field;

/// Whether the word is spelled as drivers spell their counters, and as no word of prose is:
/// `rx_crc_errors` or `HwIfInOctets`.
pub fn is_name(word: &str) -> bool {
    let has_hump =
        || word.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'z', b'A'..=b'Z']));
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
        && (word.contains('_') || has_hump() || word == "lifespan")
}

/// Whether the text could be the last digits of a count.
pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b',')
}

/// Whether a dump of RDMA counters is a representor's. In switchdev mode a port counts only as
/// `vport_*`, and the adapter's own counters are in the device's `hw_counters`.
pub fn only_vport(text: &str) -> bool {
    let is_vport = |word: &str| word.starts_with("vport_");
    let words = || text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    text.contains("vport_") && words().any(is_vport) && words().all(|word| rdma(word).is_none())
}

pub const ONLY_VPORT: &str =
    "these are a representor's vport_* counters; the adapter's are in the device's own hw_counters";

/// Whether only `ethtool -S` prints a counter of this name.
#[inline]
pub fn is_distinctive(name: &str) -> bool {
    match name.split_at_checked(3) {
        Some(("rx_" | "tx_", rest)) => {
            rest.ends_with("_phy")
                || ["prio", "vport_", "pause", "global_pause", "pci_", "out_of_buffer"]
                    .iter()
                    .any(|start| rest.starts_with(start))
                || broadcom::is_distinctive(name)
        }
        // Thousands of lines of a real dump count by channel.
        Some((start, _))
            if matches!(
                start.as_bytes(),
                [b'r' | b't', b'x', b'0'..=b'9'] | [b'c', b'h', b'0'..=b'9']
            ) =>
        {
            name.contains('_') && !name.contains(' ')
        }
        _ => {
            name.starts_with("HwIf")
                || name.starts_with("outbound_pci_")
                || name == "link_down_events_phy"
                || broadcom::is_distinctive(name)
        }
    }
}

/// The field and index of an `ethtool -S` counter.
#[inline]
pub fn ethtool(name: &str) -> (Field, Option<u16>) {
    let indexed = match name.as_bytes() {
        [way @ (b'r' | b't'), b'x', b'_', b'p', b'r', b'i', b'o', p @ b'0'..=b'7', b'_', ..] => {
            by_priority(*way == b'r', &name[9..]).map(|field| (field, u16::from(p - b'0')))
        }
        [b'H', b'w', b'I', b'f', ..] => switch_pfc(&name[4..]),
        b"rx_pci_signal_integrity" => Some((Field::PcieRecoveries, 0)),
        b"tx_pci_signal_integrity" => Some((Field::PcieRecoveries, 1)),
        b"module_bus_stuck" => Some((Field::ModuleFaults, 0)),
        b"module_high_temp" => Some((Field::ModuleFaults, 1)),
        b"module_bad_shorted" => Some((Field::ModuleFaults, 2)),
        _ => broadcom::by_priority(name),
    };
    indexed.map_or_else(|| (whole_port(name), None), |(field, index)| (field, Some(index)))
}

fn by_priority(received: bool, what: &str) -> Option<Field> {
    Some(match (received, what) {
        (true, "bytes") => Field::RxClassBytes,
        (true, "packets" | "frames") => Field::RxClassPackets,
        (true, "discards") => Field::RxClassDrops,
        (true, "pause") => Field::RxPauseFrames,
        (true, "pause_duration") => Field::RxPauseTime,
        (false, "bytes") => Field::TxClassBytes,
        (false, "packets" | "frames") => Field::TxClassPackets,
        (false, "pause") => Field::TxPauseFrames,
        (false, "pause_duration") => Field::TxPauseTime,
        _ => return None,
    })
}

/// `InPfc3Pkt` and its kin.
fn switch_pfc(name: &str) -> Option<(Field, u16)> {
    let (way, rest) = name.split_once("Pfc")?;
    let (priority, what) = rest.split_at_checked(1)?;
    let field = match (way, what) {
        ("In", "Pkt") => Field::RxPauseFrames,
        ("In", "Duration") => Field::RxPauseTime,
        ("Out", "Pkt") => Field::TxPauseFrames,
        ("Out", "Duration") => Field::TxPauseTime,
        _ => return None,
    };
    Some((field, priority.parse().ok().filter(|&priority| priority < 8)?))
}

/// Plain `rx_bytes` and `rx_packets` leave RDMA out, and `*_pause_ctrl_phy` counts PFC and link
/// pause together, so no field takes them.
fn whole_port(name: &str) -> Field {
    match name {
        "rx_packets_phy" => Field::RxPackets,
        "tx_packets_phy" => Field::TxPackets,
        "rx_bytes_phy" | "HwIfInOctets" => Field::RxBytes,
        "tx_bytes_phy" | "HwIfOutOctets" => Field::TxBytes,
        "rx_vport_rdma_unicast_packets" => Field::RdmaRxPackets,
        "rx_vport_rdma_unicast_bytes" => Field::RdmaRxBytes,
        "tx_vport_rdma_unicast_packets" => Field::RdmaTxPackets,
        "tx_vport_rdma_unicast_bytes" => Field::RdmaTxBytes,
        "rx_global_pause" | "HwIfInPausePkt" => Field::RxLinkPauseFrames,
        "rx_global_pause_duration" => Field::RxLinkPauseTime,
        "tx_global_pause" | "HwIfOutPausePkt" => Field::TxLinkPauseFrames,
        "tx_global_pause_duration" => Field::TxLinkPauseTime,
        "rx_discards_phy" | "HwIfInBufferDrops" => Field::RxBufferDrops,
        "HwIfOutQDrops" => Field::TxBufferDrops,
        "HwIfOutEcnMarkedPkts" => Field::Marked,
        "rx_crc_errors_phy" | "HwIfInDot3FrameErrors" => Field::CrcErrors,
        "rx_pcs_symbol_err_phy" => Field::SymbolErrors,
        "rx_corrected_bits_phy" => Field::CorrectedBits,
        "rx_oversize_pkts_phy" => Field::OversizeDrops,
        "link_down_events_phy" => Field::LinkDowns,
        "tx_pause_storm_warning_events" => Field::PauseStormWarnings,
        "tx_pause_storm_error_events" => Field::PauseStormErrors,
        "outbound_pci_stalled_wr_events" => Field::PcieStallEvents,
        _ => Field::Other,
    }
}

/// As [`rdma`], for a name in this dump of RDMA counters.
pub fn rdma_in(dump: &str, name: &str) -> Option<Field> {
    rdma(name).or_else(|| broadcom::rdma_traffic(name).filter(|_| broadcom::is_rdma_dump(dump)))
}

/// The field of an RDMA hardware counter, by its name in mlx5, bnxt_re or Soft-RoCE.
pub fn rdma(name: &str) -> Option<Field> {
    Some(match name {
        "np_ecn_marked_roce_packets" => Field::MarksReceived,
        "np_cnp_sent" => Field::CnpsSent,
        "rp_cnp_handled" => Field::CnpsHandled,
        "rp_cnp_ignored" => Field::CnpsIgnored,
        "out_of_sequence" | "out_of_seq_request" => Field::OutOfSequence,
        "packet_seq_err" | "rcvd_seq_err" => Field::SequenceNaks,
        "local_ack_timeout_err" | "completer_retry_err" => Field::AckTimeouts,
        "duplicate_request" => Field::DuplicateRequests,
        "symbol_error" => Field::SymbolErrors,
        "port_rcv_errors" => Field::CrcErrors,
        "link_error_recovery" => Field::LinkRecoveries,
        "link_downed" => Field::LinkDowns,
        "req_transport_retries_exceeded" | "retry_exceeded_err" => Field::RetriesExceeded,
        "rcvd_pkts" | "port_rcv_packets" => Field::RdmaRxPackets,
        "sent_pkts" | "port_xmit_packets" => Field::RdmaTxPackets,
        "rcvd_bytes" => Field::RdmaRxBytes,
        "sent_bytes" => Field::RdmaTxBytes,
        "ack_deferred"
        | "implied_nak_seq_err"
        | "rnr_nak_retry_err"
        | "roce_adp_retrans"
        | "req_cqe_error"
        | "resp_cqe_error"
        | "rx_write_requests" => Field::Other,
        _ => return broadcom::rdma(name),
    })
}
