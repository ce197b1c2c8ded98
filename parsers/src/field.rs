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
            pub const COUNT: usize = [$($(Self::$name,)*)*].len();

            #[inline]
            pub fn kind(self) -> FieldKind {
                static KINDS: [FieldKind; Field::COUNT] =
                    [$($({ let _ = Field::$name; FieldKind::$kind },)*)*];
                KINDS[self as usize]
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
        /// `[p]` PFC frames received. With no index, those of all priorities together.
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
        /// Discarded for any cause, of which a full buffer is only one.
        RxDiscards,
        TxDiscards,
        /// `[c]` times that the PFC watchdog fired.
        WatchdogEvents,
    }
    // The physical link.
    Counter {
        CrcErrors,
        /// Frames that a cut-through switch further back had already found damaged.
        StompedErrors,
        /// Uncorrected symbols.
        SymbolErrors,
        CorrectedBits,
        /// Frames longer than the port's MTU.
        OversizeDrops,
        /// Frames received with an error of any kind, the damaged and the oversize among them.
        RxErrors,
        LinkDowns,
        LinkRecoveries,
        /// Carrier changes in either direction.
        CarrierChanges,
        /// `[i]` by kind: a transceiver that was stuck, too hot or shorted.
        ModuleFaults,
        /// `[i]` by the end that asked: recoveries of an adapter's PCIe link.
        PcieRecoveries,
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
        /// `[i]` A copy of a counter that a rule names by its label.
        Named,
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
        /// `[c]` where each queue has its own, and empty where it has none.
        EcnProfile,
        MappingProfile,
        /// The map from traffic class to queue.
        QueueProfile,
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
        /// Flag: forced on for every new queue pair.
        SelectiveRepeat,
        /// Flag: the firmware supports the feature, which says nothing of its use.
        SelectiveRepeatAllowed,
        AdaptiveRoutingAllowed,
    }
    // Identity and the clock.
    State {
        /// A value that no fact uses. Only its label says what it is.
        Other,
        /// `[i]` Text: a line that a rule's message matches.
        Message,
        /// Text, as `date` printed it.
        Clock,
        /// Seconds.
        Uptime,
        /// Flag: a command typed here cleared counters, applied configuration or rebooted.
        Disturbed,
        /// Flag: that command only cleared counters or rebooted, and so mended nothing.
        OnlyCleared,
        /// Text: the snapshot that this output's counters count from, or empty for none.
        CountedSince,
        Hostname,
        /// Text: the role that an inventory gave the device.
        Role,
        /// The milliseconds that a watch was asked to leave between samples.
        WatchEvery,
        /// The samples that a watch took and did not keep.
        SamplesDropped,
        /// Those of them at which pause or loss started, stopped or moved.
        EdgesDropped,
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
        /// Flag: this output shows every QoS profile that is bound to a port.
        ListsOverrides,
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
        /// Text: the port's other name, which is the one that SONiC advertises.
        Alias,
        /// Text: `on`, `off` or `auto`, as configured.
        PfcMode,
        /// `[c]` text: what the configuration calls a queue.
        QueueName,
        /// `[i]` text, by LLDP neighbour.
        NeighbourName,
        /// `[i]` text: the system description that an LLDP neighbour advertises.
        NeighbourDescription,
        /// `[i]` text: a port name or a MAC address.
        NeighbourPort,
        /// `[i]`
        NeighbourMtu,
        /// Metres, from the transceiver.
        ModuleLength,
        ModulePart,
        ModuleSerial,
        /// `[i]` dBm, by lane.
        RxPower,
        /// dBm: the module's own low warning threshold.
        RxPowerFloor,
    }
    // What an adapter's firmware and driver say of its link.
    State {
        /// Text: `none`, `signal`, `unplugged` and so on.
        LinkTrouble,
        /// The share of bits that are wrong before FEC.
        RawBer,
        /// The same after FEC.
        EffectiveBer,
        /// The same after an InfiniBand link's own resends.
        SymbolBer,
        /// Seconds since the link's counters were cleared.
        CountedFor,
        /// Text: a line of the kernel's log in which the link goes from up to down.
        LoggedLinkDown,
        /// Flag: that log puts a bond's member back in its bond, or takes it out.
        LoggedInBond,
        /// The LACP aggregator that a bond uses, or that a member is in.
        Aggregator,
    }
    // A host's IP layer. On the device itself, the label names the interface.
    State {
        /// Text: an address with the length of its prefix. `[i]` on an interface.
        Subnet,
        /// Text: a prefix that the interface leads to.
        Route,
        /// Text: a routing table that is listed whole, or `all`.
        RouteTables,
        /// Text: the source or the interface that a rule picks. The label names its table.
        RouteRule,
        /// Flag: this output lists every routing rule.
        ListsAllRules,
        ArpIgnore,
    }
    // Buffers.
    State {
        /// The RoCE egress queue now. This and the watermarks are `[c]` where a view lists each.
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
        /// Text: the kernel driver of an interface, such as `mlx5_core`.
        Driver,
        /// Text, spelled like `Trust`: what the driver's tables imply, which a direct write to the
        /// register can overrule.
        ImpliedTrust,
        /// Text: the running firmware.
        Firmware,
        Psid,
        /// GT/s.
        PcieSpeed,
        PcieMaxSpeed,
        PcieWidth,
        PcieMaxWidth,
    }
    // An adapter's addresses, firmware and place in its host.
    State {
        /// `[i]` text: the address in a slot of the GID table, as IPv4 where it is one.
        Gid,
        /// `[i]` the RoCE version of that slot: 1 or 2.
        GidVersion,
        /// Flag: this record holds the port's whole GID table.
        ListsAllGids,
        /// One of the first slots of a GID table holds nothing. The index is the slot's.
        EmptyGid,
        /// Flag, on the host: this output names every RDMA device.
        ListsAllRdma,
        /// Flag: a listing names this RDMA device and says no more of it.
        Listed,
        /// Text: sixteen hexadecimal digits.
        Guid,
        /// The ToS byte of connections made through rdma_cm.
        CmTos,
        /// Their RoCE version.
        CmVersion,
        /// Text: the firmware in flash, which runs after the next reset.
        StoredFirmware,
        /// Text, as the kernel's option spells it: `802.3ad`, `balance-rr` and so on.
        BondMode,
        NumaNode,
        /// Text: the list of CPUs nearest the adapter.
        LocalCpus,
        /// Text: the PCIe path to the nearest GPU: `pix`, `pxb`, `phb`, `node` or `sys`.
        GpuPath,
        /// Gb/s through the narrowest link between the adapter and the CPU.
        PciePathRate,
        /// Gb/s that the adapter's own PCIe link could carry.
        PcieCapableRate,
        /// Flag: a tool says that the PCIe link is below the adapter's maximum.
        PcieBelowCapability,
        /// Flag: the function no longer answers on the bus.
        PcieAbsent,
        /// Flag: the bridge sends peer-to-peer requests up to the root complex.
        AcsRedirect,
        /// Flag, on the host.
        HasGpu,
        /// Flag: the IOMMU translates the adapter's DMA.
        IommuTranslates,
        /// Flag.
        SlotUnderpowered,
        /// Text: why the driver could not offload a bond.
        LagFailure,
        /// Text: why the driver gave no RDMA device.
        ProbeFailure,
        /// Text: why a driver module did not load.
        ModuleFailure,
    }
    // What is installed on a host.
    State {
        /// Text, as `ofed_info -s` prints it.
        OfedRelease,
        /// `[i]` text, ranked from the fullest profile.
        DocaProfile,
        /// Text: the version of the mlx5 module on disk.
        InstalledDriver,
        /// Text: its `srcversion`.
        InstalledBuild,
        /// Text: the version of the mlx5 module in the kernel.
        LoadedDriver,
        LoadedBuild,
        /// Flag.
        PeerMemoryLoaded,
        /// Flag: the RDMA half of the adapter's driver is loaded.
        RdmaDriverLoaded,
        OvsVersion,
    }
    // A job or a benchmark.
    State {
        GidIndex,
        /// The ToS byte that it asks for, or that its packets carry.
        Tos,
        /// The service level that it asks for, which on RoCE is the VLAN priority.
        ServiceLevel,
        /// Flag, on the host: a job's environment was read, and holds an NCCL variable or none.
        JobRunsNccl,
        /// Text: the devices that it may use, in the syntax of the variable that labels it.
        JobDevices,
        /// Flag: a setting forbids RDMA.
        RdmaDisabled,
        /// Text: the network that NCCL chose: `socket`, `ib` or a plugin's name.
        Transport,
        /// Flag: NCCL set up its TCP transport.
        SocketsOpened,
        /// `[i]` text, by the job's own numbering.
        UsedDevice,
        /// `[i]` text: `ethernet` or `infiniband`.
        UsedLinkLayer,
        JobNodes,
        /// Bytes, or the text `unlimited`.
        Memlock,
        /// Set of the NUMA nodes that it may run on.
        CpuNodes,
        MemoryNodes,
        /// Text: the list of CPUs that it may run on.
        JobCpus,
        /// `[i]` text, on the host: the list of CPUs of a NUMA node.
        NodeCpus,
        /// The `ibv_wc_status` of a failed completion.
        CompletionStatus,
        /// Text: what went wrong, in the parser's words.
        TransferError,
        /// Flag: memory could not be registered.
        PinFailed,
        /// Flag: the two ends chose GIDs of different families.
        GidTypesDiffer,
        /// Flag: one end is InfiniBand and the other RoCE.
        LinkLayersDiffer,
        /// Flag: the program, or a listing, found no RDMA device at all.
        NoRdmaDevice,
        /// Flag.
        NoVerbsLibrary,
        /// Text: a device that the program asked for and did not find.
        AbsentDevice,
        /// Flag: no server was listening, so nothing was tested.
        NeverStarted,
        /// `[i]` text, by what a program's message says: its meaning, labelled with the program.
        Logged,
        /// The adapter's own code for a failed completion.
        VendorSyndrome,
        Errno,
        /// Text: the state that a queue pair could not be moved to.
        NextState,
        /// Text: the peer that an error names.
        FailedPeer,
        /// Text: a GID that a program logged, as an IP address.
        LocalGid,
        RemoteGid,
        /// Text: the interface over which a job sets up its connections by TCP.
        BootstrapInterface,
        BootstrapAddress,
        /// A variable that no other field holds, labelled with its name.
        Variable,
        /// Text: a variable that a program reports as unused, and the one that it suggests.
        MisspeltVariable,
        MeantVariable,
        /// Flag: a buffer is in a GPU's memory.
        GpuBuffer,
        /// Flag: NCCL or nccl-tests printed this.
        RunsNccl,
        /// A rank that runs on this host, and how many its communicator has.
        Rank,
        JobRanks,
        /// The ranks at the two ends of a channel within the host.
        LocalSender,
        LocalReceiver,
        /// Flag: a channel leads to another host.
        NetChannel,
        /// Flag: such a channel uses GPUDirect RDMA.
        ChannelIsDirect,
        /// Text: perftest's heading, or `rping`, `ping` or `tcpdump`.
        TestName,
        TestDevice,
        /// Text: the other end, as typed.
        TestPeer,
        /// Flag.
        IsClient,
        /// Text: the program and those of its options that both ends must share.
        SharedOptions,
        /// Text: `RC`, `UD` and so on.
        Connection,
        QueuePairs,
        PathMtu,
        RequestedMtu,
        /// Flag: the path MTU was lowered to the port's.
        MtuClamped,
        /// Flag.
        RateLimited,
        LocalAddress,
        RemoteAddress,
        /// `[i]` by row of the results.
        MessageSize,
        /// `[i]` the average, in Gb/s.
        Bandwidth,
        /// `[i]` typical, in microseconds.
        Latency,
        /// `[i]` the 99th percentile.
        TailLatency,
        /// Flag: rping's data came back.
        Answered,
        /// The size of ping's IP packet.
        PacketSize,
        LostPercent,
        /// Flag: ping forbade fragmenting.
        Unfragmented,
        /// The MTU that a router reported for its next hop.
        HopMtu,
        /// How many hosts wrote to the receiver at once.
        Senders,
        /// Flag: the buffers were in host memory, not a GPU's.
        HostMemory,
        /// Seconds from the command's start to the load's.
        StartDelay,
        /// `[i]` seconds from the load's start to the end of an interval.
        IntervalEnd,
        /// `[i]` Gb/s in that interval.
        IntervalBandwidth,
        /// The 99.9th percentile, in microseconds.
        FarTailLatency,
        /// Flag: the receiver found the bytes that were sent.
        Verified,
        /// After a stall: the largest packet that arrived, though the next size up did not.
        LargestPassing,
        /// `[i]` text, by rank: its host, as nccl-tests lists it.
        RankHost,
        /// Bytes, one for each row of nccl-tests' results.
        CollectiveSize,
        /// Gb/s in that row.
        BusBandwidth,
        /// Flag: that figure counts all of a host's links together.
        SpansLinks,
    }
    // An InfiniBand subnet.
    State {
        Lid,
        SmLid,
        /// Flag: a subnet manager answered this port.
        SmAnswers,
        /// Text: `master`, `standby` and so on.
        SmState,
        /// Flag, on the host: this output lists every adapter of the subnet.
        ListsWholeSubnet,
        /// `[i]` by port.
        Lanes,
        /// `[i]` text, by port: the width or speed that both ends support and the link lacks.
        CouldBe,
    }
    // Open vSwitch.
    State {
        /// Frames that the NIC steered to software.
        SteeredPackets,
        SteeredBytes,
        /// `[i]` frames that OVS read, by receive queue.
        QueuePackets,
        QueueBytes,
        /// The longest frame that fits one buffer of a pool.
        FrameRoom,
        ElementSize,
        /// Of a datapath flow to the RoCE port.
        FlowPackets,
        FlowBytes,
    }
    // A mesh.
    State {
        /// Text, on a NIC: the rail on which it is to be tested.
        MeshRail,
        /// On a host that stayed to the end: how many rounds there were.
        MeshRounds,
    }
}
