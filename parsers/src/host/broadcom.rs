//! What `bnxt_en` and `bnxt_re` call their counters, as in the kernel's source.

use crate::Field;

/// Whether only `bnxt_en` has a counter of this name.
pub fn is_distinctive(name: &str) -> bool {
    by_priority(name).is_some() || name == "rx_stat_discard"
}

pub fn is_ethtool_dump(text: &str) -> bool {
    ["_frames_pri", "pfc_pri", "rx_stat_discard"].iter().any(|mark| text.contains(mark))
}

/// `rx_pfc_ena_frames_pri3`, `pfc_pri3_rx_duration_us` and their kin.
#[inline]
pub fn by_priority(name: &str) -> Option<(Field, u16)> {
    let (what, priority) = match name.as_bytes() {
        [.., b'_', b'p', b'r', b'i', p @ b'0'..=b'7'] => (&name[..name.len() - 5], p),
        [b'p', b'f', b'c', b'_', b'p', b'r', b'i', p @ b'0'..=b'7', b'_', ..] => (&name[9..], p),
        _ => return None,
    };
    let field = match what {
        "rx_pfc_ena_frames" => Field::RxPauseFrames,
        "tx_pfc_ena_frames" => Field::TxPauseFrames,
        "rx_duration_us" => Field::RxPauseTime,
        "tx_duration_us" => Field::TxPauseTime,
        "rx_bytes" => Field::RxClassBytes,
        "tx_bytes" => Field::TxClassBytes,
        "rx_packets" => Field::RxClassPackets,
        "tx_packets" => Field::TxClassPackets,
        _ => return None,
    };
    Some((field, u16::from(priority - b'0')))
}

/// Other drivers use some of these names in other senses, so they count only in Broadcom's dump.
#[inline]
pub fn whole_port(name: &str) -> Option<Field> {
    Some(match name {
        "rx_total_frames" => Field::RxPackets,
        "tx_total_frames" => Field::TxPackets,
        "rx_bytes" => Field::RxBytes,
        "tx_bytes" => Field::TxBytes,
        "rx_pause_frames" => Field::RxLinkPauseFrames,
        "tx_pause_frames" => Field::TxLinkPauseFrames,
        "rx_stat_discard" => Field::RxBufferDrops,
        "rx_fcs_err_frames" => Field::CrcErrors,
        "rx_pcs_symbol_err" => Field::SymbolErrors,
        "rx_corrected_bits" => Field::CorrectedBits,
        "rx_mtu_err_frames" => Field::OversizeDrops,
        "link_down_events" => Field::LinkDowns,
        _ => return None,
    })
}

/// Newer kernels give most of these counters mlx5's names.
pub fn rdma(name: &str) -> Option<Field> {
    Some(match name {
        "rx_ecn_marked_pkts" => Field::MarksReceived,
        "tx_cnp_pkts" | "np_cnp_pkts" => Field::CnpsSent,
        "rx_cnp_pkts" => Field::CnpsHandled,
        "oos_drop_count" => Field::OutOfSequence,
        "seq_err_naks_rcvd" => Field::SequenceNaks,
        "to_retransmits" => Field::AckTimeouts,
        "dup_req" => Field::DuplicateRequests,
        "max_retry_exceeded" => Field::RetriesExceeded,
        "active_qps" | "recoverable_errors" | "rx_roce_discards" | "tx_roce_discards" => {
            Field::Other
        }
        _ => return None,
    })
}

/// An RDMA device's traffic, under names that are too plain to show whose they are.
pub fn rdma_traffic(name: &str) -> Option<Field> {
    Some(match name {
        "rx_pkts" => Field::RdmaRxPackets,
        "tx_pkts" => Field::RdmaTxPackets,
        "rx_bytes" => Field::RdmaRxBytes,
        "tx_bytes" => Field::RdmaTxBytes,
        _ => return None,
    })
}

pub fn is_rdma_dump(text: &str) -> bool {
    ["bnxt_re", "active_qps", "to_retransmits"].iter().any(|mark| text.contains(mark))
}

#[cfg(test)]
mod tests {
    use crate::Field;
    use crate::testing::{count, read};

    #[test]
    fn pause_is_read_by_priority_and_direction() {
        let dump = "NIC statistics:\n     [0]: rx_ucast_packets: 9\n     rx_bytes: 4096\n     \
                    rx_pfc_ena_frames_pri3: 11\n     tx_pfc_ena_frames_pri3: 22\n     \
                    pfc_pri3_rx_duration_us: 33\n     pfc_pri3_tx_duration_us: 44\n     \
                    rx_stat_discard: 5\n     rx_fcs_err_frames: 6\n";
        for command in ["ethtool -S ens1f0np0", ""] {
            let nic = &read(command, dump).records[0];
            assert_eq!(nic.get_at(Field::RxPauseFrames, 3), count(11));
            assert_eq!(nic.get_at(Field::TxPauseFrames, 3), count(22));
            assert_eq!(nic.get_at(Field::RxPauseTime, 3), count(33));
            assert_eq!(nic.get_at(Field::TxPauseTime, 3), count(44));
            assert_eq!(nic.get(Field::RxBytes), count(4096));
            assert_eq!(nic.get(Field::RxBufferDrops), count(5));
            assert_eq!(nic.get(Field::CrcErrors), count(6));
            assert_eq!(nic.get(Field::PfcPriorities), None, "every priority is always listed");
        }
    }

    #[test]
    fn plain_names_count_only_in_broadcoms_dumps() {
        let other = read("ethtool -S eth0", "NIC statistics:\n     rx_bytes: 4096\n");
        assert_eq!(other.records[0].get(Field::RxBytes), None);
        let text = "link bnxt_re0/1 active_qps 2 rx_bytes 70 tx_pkts 8 to_retransmits 3 oos_drop_count 4\n";
        let rdma = &read("rdma statistic show", text).records[0];
        assert_eq!(rdma.get(Field::RdmaRxBytes), count(70));
        assert_eq!(rdma.get(Field::RdmaTxPackets), count(8));
        assert_eq!(rdma.get(Field::AckTimeouts), count(3));
        assert_eq!(rdma.get(Field::OutOfSequence), count(4));
    }
}
