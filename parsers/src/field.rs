//! The vendor-neutral vocabulary that parsers speak.
//!
//! `[p]` marks a field indexed by priority, `[c]` by traffic class, `[i]` by a table index.
//! Sizes are bytes, speeds Gb/s, pause times microseconds, and words lower case.

use serde::Serialize;

/// How a field behaves over time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FieldKind {
    /// Only grows, so two readings give a delta.
    Counter,
    /// Configuration: no delta may cross a change in it.
    Setting,
    /// Anything else. The newest value stands.
    State,
}

macro_rules! fields {
    ($($kind:ident { $($(#[$doc:meta])* $name:ident,)* })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Field { $($($(#[$doc])* $name,)*)* }

        impl Field {
            pub fn kind(self) -> FieldKind {
                match self { $($(Self::$name)|* => FieldKind::$kind,)* }
            }
        }
    };
}

fields! {
    // Traffic, pause and drops, on a switch port or a NIC.
    Counter {
        /// Everything on the wire, RDMA included.
        RxPackets,
        TxPackets,
        RxBytes,
        TxBytes,
        /// `[p]` PFC frames received.
        RxPauseFrames,
        /// `[p]`
        RxPauseTime,
        /// `[p]` PFC frames sent.
        TxPauseFrames,
        /// `[p]`
        TxPauseTime,
        /// 802.3x link pause.
        RxLinkPauseFrames,
        RxLinkPauseTime,
        TxLinkPauseFrames,
        TxLinkPauseTime,
        /// `[p]` on a NIC; `[c]` for the `Tx` fields on a switch.
        RxClassPackets,
        RxClassBytes,
        RxClassDrops,
        TxClassPackets,
        TxClassBytes,
        TxClassDrops,
        /// `[c]`
        TxClassWredDrops,
        /// `[c]`
        TxClassMarked,
        /// `[i]` by ingress priority group.
        RxGroupPackets,
        RxGroupDrops,
        RxGroupSharedDrops,
        /// The switch's own view of its RoCE class, whichever priority that is.
        RoceRxPackets,
        RoceRxBytes,
        RoceRxDrops,
        RoceTxPackets,
        RoceTxBytes,
        RoceTxDrops,
        RoceRxPauseFrames,
        RoceRxPauseTime,
        RoceTxPauseFrames,
        RoceTxPauseTime,
        OtherRxPackets,
        OtherRxBytes,
        OtherRxDrops,
        CnpTxPackets,
        CnpTxDrops,
        /// ECN marks made by the port, over all classes.
        Marked,
        /// Packets cut short instead of dropped.
        Trimmed,
        /// Dropped for lack of buffer, over all classes.
        RxBufferDrops,
        TxBufferDrops,
        /// `[c]` times that the PFC watchdog fired.
        WatchdogEvents,
    }
    // The physical link.
    Counter {
        CrcErrors,
        /// Uncorrected symbols.
        SymbolErrors,
        CorrectedBits,
        /// Frames longer than the port's MTU.
        OversizeDrops,
        LinkDowns,
        LinkRecoveries,
        /// Carrier changes in either direction.
        CarrierChanges,
    }
    // RDMA on a NIC.
    Counter {
        RdmaRxPackets,
        RdmaRxBytes,
        RdmaTxPackets,
        RdmaTxBytes,
        /// Packets that arrived with an ECN mark.
        MarksReceived,
        CnpsSent,
        CnpsHandled,
        CnpsIgnored,
        /// Seen by the receiver.
        OutOfSequence,
        /// Sequence-error NAKs, seen by the sender.
        SequenceNaks,
        AckTimeouts,
        DuplicateRequests,
        RetriesExceeded,
        PauseStormWarnings,
        PauseStormErrors,
        /// Seconds in which writes to host memory stalled.
        PcieStallEvents,
    }
    // QoS, on a switch, a profile, a switch port or a NIC.
    Setting {
        /// Flag. On a NIC: RoCE is allowed by its firmware.
        RoceEnabled,
        /// Text: `lossless`, `lossy`, `lossless-single-ipool`, `lossy-multi-tc`.
        RoceMode,
        /// Set. On a NIC: the priorities with PFC in either direction.
        PfcPriorities,
        /// Flag: obeys PFC.
        PfcRx,
        /// Flag: sends PFC.
        PfcTx,
        /// Metres that the headroom is sized for.
        CableLength,
        /// Flag: obeys 802.3x pause.
        LinkPauseRx,
        LinkPauseTx,
        /// Text: `pcp`, `dscp`, `pcp,dscp` or `port`.
        Trust,
        /// Set of the classes that mark.
        EcnClasses,
        /// `[c]` flag, from views that list each class.
        EcnEnabled,
        /// `[c]` flag; with no index, from a congestion mode of RED.
        RedEnabled,
        /// `[c]` where the view lists each class, else for every class that marks.
        EcnMin,
        EcnMax,
        EcnProbability,
        /// Flag, indexed like `EcnMin`: thresholds are shares of the pool, not bytes.
        EcnRelative,
        /// `[p]` set of the DSCP values that map to the priority.
        DscpMap,
        /// `[p]` set.
        PcpMap,
        /// `[p]` the traffic class of the priority.
        ClassMap,
        /// `[p]` text: `dwrr-50` or `strict`.
        Scheduler,
        /// The DSCP that a view names as RoCE's.
        RoceDscp,
        /// The priority that a view classifies RoCE into.
        RocePriority,
        RoceClass,
        /// The priority that LLDP advertises for UDP 4791.
        AdvertisedPriority,
        /// Percent of memory for the RoCE ingress pool.
        RocePoolPercent,
        LossyPoolPercent,
        /// Text: the profile bound to a port.
        PfcProfile,
        EcnProfile,
        MappingProfile,
        LinkPauseProfile,
        /// Flag.
        WatchdogEnabled,
        /// Flag.
        AdaptiveRouting,
        /// Flag.
        PacketTrimming,
        /// The interface's operational MTU.
        Mtu,
        /// The ToS byte forced on all RDMA traffic; flag `false` when none is.
        ForcedTos,
        /// `[p]` flag: the NIC answers marks with CNPs.
        CnpSending,
        /// `[p]` flag: the NIC slows down on CNPs.
        CnpReaction,
        /// Flag.
        SelectiveRepeat,
    }
    // Identity and the clock.
    State {
        /// A value that no fact uses. Only its label says what it is.
        Other,
        /// Text, as `date` printed it.
        Clock,
        /// Seconds.
        Uptime,
        /// Flag: a command typed here cleared counters, applied configuration or rebooted.
        Disturbed,
        Hostname,
        /// Text: the switch OS release, such as `5.15.0`.
        Release,
        Kernel,
        TimeZone,
        Asic,
        /// Text: the switch model, or the adapter's part id.
        Model,
        Serial,
        /// Flag: this output lists every interface of the device.
        ListsAllPorts,
    }
    // A link end.
    State {
        /// Flag: operationally up.
        LinkUp,
        AdminUp,
        Speed,
        /// Text: `rs`, `baser` or `off`.
        Fec,
        /// Text, lower case with colons.
        Mac,
        /// `[i]` text: an IP address without its prefix length.
        Address,
        /// Text: `swp`, `bond`, `eth`, `vlan`, `bridge`, `loopback` and so on.
        PortType,
        /// Text: the bond that this interface is a member of.
        Bond,
        Description,
        /// `[i]` text, by LLDP neighbour.
        NeighbourName,
        /// `[i]` text: a port name or a MAC address.
        NeighbourPort,
        /// `[i]`
        NeighbourMtu,
        /// Metres, from the transceiver.
        ModuleLength,
        ModulePart,
        /// `[i]` dBm, by lane.
        RxPower,
        /// dBm: the module's own low warning threshold.
        RxPowerFloor,
    }
    // Buffers.
    State {
        /// The RoCE egress queue now.
        QueueUsage,
        /// Its watermark.
        QueuePeak,
        /// The RoCE ingress group's watermark.
        GroupPeak,
        /// Headroom of the lossless ingress group.
        HeadroomSize,
        HeadroomPeak,
        /// `[c]` flag: the watchdog is discarding now.
        WatchdogTripped,
        /// Text, from views that name pools: `roce-ingress`, `roce-egress`, `lossy-ingress`,
        /// `lossy-egress`.
        PoolRole,
        /// Flag: an ingress pool that holds user data.
        PoolIsUserIngress,
        /// Absent when the pool has no limit.
        PoolSize,
        PoolUsage,
        PoolPeak,
    }
    // Fabric-wide validation and events.
    State {
        /// `[i]` flag on the device that ran the validation, by test; the label names the test.
        RoceCheckPassed,
        MtuCheckPassed,
        /// Devices that the validation could not reach or skipped.
        UncheckedDevices,
        /// Text: `mode`, `classification`, `congestion-control`, `flow-control`, `ets`, `misc`
        /// or `mtu`.
        CheckTest,
        /// Text: the failure or event in the device's words, unwrapped.
        Reason,
        /// Text: the other device that a failure names.
        CheckPeer,
        /// Text: the port that a failure or event names.
        EventPort,
        /// Text: `buffer`, `l1`, `l2`, `router`, `acl`, `tunnel`, `roceconfig` or `tca_roce`.
        EventKind,
        EventCount,
    }
    // An RDMA adapter.
    State {
        ActiveMtu,
        MaxMtu,
        /// Text: `ethernet` or `infiniband`.
        LinkLayer,
        /// Text: `active`, `init`, `armed` or `down`.
        RdmaState,
        /// Text: `linkup`, `polling`, `disabled` and so on.
        PhysicalState,
        /// Text: the running firmware.
        Firmware,
        Psid,
        /// GT/s.
        PcieSpeed,
        PcieMaxSpeed,
        PcieWidth,
        PcieMaxWidth,
    }
}
