//! What a port carried, marked and lost in the window.

use roce_parsers::Field;

use crate::evidence::known::{Known, NOT_APPLICABLE, bare, either, greatest, share};
use crate::fabric::traffic::Flow;
use crate::fabric::traffic::Flow::{In, Out};
use crate::fabric::{Count, Port};
use crate::facts::device::events;
use crate::facts::facts;
use crate::platform::read;

type Measure<'a> = fn(Port<'a>, Count) -> Known<f64>;

/// The most that a NIC counted of the three signs that packets went missing.
fn sequence_trouble<'a>(port: Port<'a>, measure: Measure<'a>) -> Known<f64> {
    let signs = [Count::OUT_OF_SEQUENCE, Count::SEQUENCE_NAKS, Count::ACK_TIMEOUTS];
    let signs = signs.map(|count| measure(port, count));
    greatest(signs.iter().flatten().copied()).map_or(signs[0], Ok)
}

fn both_flows(packets: impl Fn(Flow) -> Known<f64>) -> Known<f64> {
    greatest([In, Out].into_iter().filter_map(|flow| packets(flow).ok()))
        .map_or_else(|| packets(In), Ok)
}

fn undated_drops(port: Port, flow: Flow) -> Known<f64> {
    port.undated_total(flow.pick(Count::DropsIn, Count::DropsOut))
}

facts! {
    pub static FACTS for Port<'a> {
        /// The time between its two readings.
        window: Seconds = |port| port.window();
        /// RoCE packets received: RDMA on a NIC, the RoCE class on a switch.
        packets_in: Count = |port| port.roce_packets(In);
        /// RoCE packets sent.
        packets_out: Count = |port| port.roce_packets(Out);
        /// The greater of `packets_in` and `packets_out`.
        packets: Count = |port| both_flows(|flow| port.roce_packets(flow));
        /// RoCE packets received, by its own count or its neighbour's.
        packet_rate_in: PerSecond = |port| port.roce_packet_rate(In);
        /// RoCE packets sent, by its own count or its neighbour's.
        packet_rate_out: PerSecond = |port| port.roce_packet_rate(Out);
        /// The rate of RoCE received.
        rate_in: Gbps = |port| port.roce_rate(In);
        /// The rate of RoCE sent.
        rate_out: Gbps = |port| port.roce_rate(Out);
        /// What it sent in all classes, as a share of its speed.
        load: Share = |port| port.load();
        /// The mean load of its switch's other uplinks of the same speed.
        sibling_load: Share = |port| port.sibling_load();
        /// The least load among those uplinks.
        least_sibling_load: Share = |port| port.least_sibling_load();
        /// The chance that a fair hash puts all of its switch's traffic on one uplink, if each of the
        /// busiest ports from below sends a single flow.
        collision_chance: Share = |port| port.collision_chance();
        /// Packets sent in the class or priority that RoCE is meant to use.
        class_packets_out: Count = |port| port.moved(Count::ClassOut);
        /// Packets that a switch port received outside the RoCE class.
        other_packets_in: Count = |port| port.moved(Count::OtherIn);
        /// The most packets sent in any one class but RoCE's, the CNPs' and the switch's own.
        other_packets_out: Count = |port| port.most_in_other_class(Field::TxClassPackets);
        /// The most packets dropped on the way out in any one such class.
        other_drops: Count = |port| port.most_in_other_class(Field::TxClassDrops);
        /// The total of `class_packets_out`, when it was read only once.
        class_packets_out_ever: Count = |port| port.undated_total(Count::ClassOut);
        /// The total of `other_packets_out`, when it was read only once.
        other_packets_out_ever: Count = |port| port.most_ever_in_other_class(Field::TxClassPackets);
        /// The total of `other_drops`, when it was read only once.
        other_drops_ever: Count = |port| port.most_ever_in_other_class(Field::TxClassDrops);
        /// The busiest such class on the way out.
        other_class_out: Number = |port| bare(port.busiest_other_class(Out).ok_or(NOT_APPLICABLE)?);
        /// The busiest such priority on the way into a NIC.
        other_class_in: Number = |port| bare(port.busiest_other_class(In).ok_or(NOT_APPLICABLE)?);
        /// The share of the RDMA that a NIC sent outside RoCE's priority.
        misplaced_out: Share = |port| port.misplaced(Out);
        /// The share of the RDMA that a NIC received outside RoCE's priority.
        misplaced_in: Share = |port| port.misplaced(In);
        /// The share of what its neighbour sent in RoCE's class that it counted in another.
        reclassified: Share = |port| port.reclassified();

        /// RoCE packets dropped on the way in, for lack of buffer.
        drops_in: Count = |port| port.drops(In);
        /// RoCE packets dropped on the way out, less any that were trimmed.
        drops_out: Count = |port| port.drops(Out);
        /// The greater of `drops_in` and `drops_out`.
        drops: Count = |port| both_flows(|flow| port.drops(flow));
        /// `drops` as a share of `packets`.
        drop_share: Share = |port| {
            share(both_flows(|flow| port.drops(flow))?, both_flows(|flow| port.roce_packets(flow)))
        };
        /// The total of `drops_in`, when it was read only once.
        drops_in_ever: Count = |port| undated_drops(port, In);
        /// The total of `drops_out`, when it was read only once.
        drops_out_ever: Count = |port| undated_drops(port, Out);
        /// `drops_in_ever` as a share of all RoCE packets ever received.
        drop_share_in_ever: Share = |port| share(undated_drops(port, In)?, port.roce_packets_ever(In));
        /// `drops_out_ever` as a share of all RoCE packets ever sent.
        drop_share_out_ever: Share = |port| share(undated_drops(port, Out)?, port.roce_packets_ever(Out));
        /// RoCE packets dropped by RED.
        wred_drops: Count = |port| port.moved(Count::WredDrops);
        /// Frames dropped for being longer than its MTU.
        oversize_drops: Count = |port| port.moved(Count::OVERSIZE);
        /// What Just Happened's records of drops on it. Above zero or unknown; never zero.
        drop_events: Count = |port| events(port.device(), Some(port.name()), &["buffer", "l1", "l2", "router"]);
        /// NetQ's records of RoCE thresholds crossed on it. Above zero or unknown; never zero.
        threshold_events: Count = |port| events(port.device(), Some(port.name()), &["tca_roce"]);

        /// ECN marks that it made: in RoCE's class where that is counted, else in all.
        marks: Count = |port| port.moved(Count::Marks);
        /// `marks` as a share of `packets_out`.
        marked_share: Share = |port| share(port.moved(Count::Marks)?, port.roce_packets(Out));
        /// The deepest that its RoCE egress queue has been. A watermark has no date.
        queue_peak: Bytes = |port| port.gauge(Field::QueuePeak, read::ROCE_COUNTERS);
        /// The depth of that queue at the instant when it was last read.
        queue_depth: Bytes = |port| port.gauge(Field::QueueUsage, read::ROCE_COUNTERS);
        /// The fullest that its headroom has been, as a share of the headroom's size.
        headroom_peak: Share = |port| {
            let bytes = |field| port.gauge(field, read::PORT_BUFFERS);
            share(bytes(Field::HeadroomPeak)?, bytes(Field::HeadroomSize))
        };
        /// Packets that reached a NIC with an ECN mark.
        marks_received: Count = |port| port.moved(Count::MARKS_RECEIVED);
        /// CNPs that a NIC sent.
        cnps_sent: Count = |port| port.moved(Count::CNPS_SENT);
        /// Packets that a NIC sent on any priority but 0 and RoCE's.
        cnp_priority_packets: Count = |port| port.sent_on_cnp_priority();
        /// CNPs that made a NIC slow down.
        cnps_handled: Count = |port| port.moved(Count::CNPS_HANDLED);
        /// CNPs that a NIC ignored.
        cnps_ignored: Count = |port| port.moved(Count::CNPS_IGNORED);

        /// Packets that reached a NIC out of sequence.
        out_of_sequence: Count = |port| port.moved(Count::OUT_OF_SEQUENCE);
        /// The most that a NIC counted of packets out of sequence, sequence NAKs and ACK timeouts.
        sequence_errors: Count = |port| sequence_trouble(port, Port::moved);
        /// `sequence_errors` as a share of `packets`.
        sequence_error_share: Share = |port| {
            share(sequence_trouble(port, Port::moved)?, both_flows(|flow| port.roce_packets(flow)))
        };
        /// The total of `sequence_errors`, when it was read only once.
        sequence_errors_ever: Count = |port| sequence_trouble(port, Port::undated_total);
        /// `sequence_errors_ever` as a share of all RoCE packets ever moved.
        sequence_error_share_ever: Share = |port| {
            share(sequence_trouble(port, Port::undated_total)?, both_flows(|flow| port.roce_packets_ever(flow)))
        };

        /// Frames received with a bad checksum or with uncorrected symbols.
        link_errors: Count = |port| port.link_errors(Port::moved);
        /// On a switch: frames received with an error of any kind, damaged or oversize or runt.
        receive_errors: Count = |port| port.moved(Count::ERRORS_IN);
        /// Frames that a cut-through switch further back had already found damaged. They are no part
        /// of `link_errors`.
        stomped_errors: Count = |port| port.moved(Count::STOMPED);
        /// Its link errors may all be frames that its neighbour passed on: that switch received as
        /// many damaged, and this port counts neither bad symbols nor stomped frames apart.
        errors_passed_on: Flag = |port| {
            let apart = [Count::SYMBOL_ERRORS, Count::STOMPED].into_iter().any(|it| port.moved(it).is_ok());
            let (own, upstream) = (port.link_errors(Port::moved)?, port.upstream_link_errors()?);
            let may_hide = [port, port.peer()?.value].iter().any(|end| end.device().has_qos_by_port());
            Ok(own.zip(upstream, |own, upstream| !apart && own <= 1.1 * upstream && may_hide))
        };
        /// Uncorrected symbols, which only the damaged link itself counts.
        symbol_errors: Count = |port| port.moved(Count::SYMBOL_ERRORS);
        /// `link_errors` as a share of the packets received.
        link_error_share: Share = |port| {
            let received = either(port.moved(Count::WIRE_PACKETS_IN), || port.roce_packets(In));
            share(port.link_errors(Port::moved)?, received)
        };
        /// The total of `link_errors`, when it was read only once.
        link_errors_ever: Count = |port| port.link_errors(Port::undated_total);
        /// `link_errors_ever` as a share of all packets ever received.
        link_error_share_ever: Share = |port| {
            let received = port.counter(Count::WIRE_PACKETS_IN).map(|counter| counter.total());
            share(port.link_errors(Port::undated_total)?, either(received, || port.roce_packets_ever(In)))
        };
        /// The most link errors on any other port of the switch that it is cabled to. A switch that
        /// cuts through passes damaged frames on.
        upstream_link_errors: Count = |port| port.upstream_link_errors();
        /// Times that its link went down.
        flaps: Count = |port| either(port.moved(Count::LINK_DOWNS), || {
            Ok(port.moved(Count::CARRIER_CHANGES)?.map(|changes| (changes / 2.0).ceil()))
        });
        /// Seconds in which a NIC's writes to host memory stalled.
        pcie_stalls: Count = |port| port.moved(Count::PCIE_STALLS);
        /// The same as `pcie_below_maximum`.
        pcie_reduced: Flag = |port| crate::fabric::adapters::pcie::below_maximum(port);
    }
}
