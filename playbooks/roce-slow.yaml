format: 1
id: roce-slow
title: RoCE is slow
about: |
  Nine steps, in a fixed order, for a ticket that says nothing more. Every command only reads.
  Read each counter twice, 30 s apart (60 s on SONiC) and while the job is slow, with `date` before each reading. Judge what moved: a total has no date, and clearing counters destroys evidence.
  Pause is sent by the port where traffic enters a switch, and marks are made by the port where it leaves. Follow received pause from link to link until it ends, and judge that port. The switches on the way are victims.

limits:
  quiet:
    value: 0.01
    doc: A port paused for less of the window than this is left out of the pause graph.
  paused:
    value: 0.05
    doc: A port paused for more of the window than this needs a cause.
  stalled:
    value: 0.9
    doc: A port paused for more of the window than this, with no progress, has stalled.
  progress:
    value: 10000
    doc: A stalled port moves fewer RoCE packets a second than this.
  full:
    value: 0.85
    doc: A port with more load than this is full.
  shallow_queue:
    value: 100000
    doc: >-
      A full port whose queue never held this many bytes is not the root of any pause. An idle port
      peaks at some tens of KB.
  deep_queue:
    value: 300000
    doc: >-
      A port whose queue held this many bytes may be the root of pause though its load is low. This
      is twice the default ECN minimum.
  pause_amplification:
    value: 4
    doc: A paused port accounts for a port of its switch that sends pause for up to this many times as long.
  own_congestion:
    value: 1.6
    doc: A paused port may be a root too when its feeders send pause for over this many times as long.
  root_queue:
    value: 0.2
    doc: >-
      A root's queue has held at least this share of what its worst feeder has. A port with less is a
      bystander.
  rival_root:
    value: 0.5
    doc: >-
      A port that is not full is a root if it made this share of the most marks on its switch, or
      cannot mark and had this share of the deepest queue.
  shortest_interval:
    value: 10
    doc: In a long log, readings fewer seconds apart than this are judged together with their neighbours.
  timing_error:
    value: 5
    doc: >-
      The seconds by which an interval may be longer or shorter than its stamps say, since stamps are
      coarse and switches poll their counters. A rise that this accounts for is no burst.
  traffic:
    value: 1000
    doc: A window with fewer RoCE packets than this tested nothing.
  lossy_drops:
    value: 0.0001
    doc: >-
      The share of packets that may be dropped or resent where RoCE is lossy by design, or in a
      total that has no date. In a lossless class any new drop counts.
  small_pool:
    value: 15
    doc: A RoCE pool with a smaller percentage of the buffer than this is too small.
  like_load:
    value: 0.8
    doc: >-
      For `diff` to call a fault fixed, its ports must carry at least this share of their earlier
      traffic, and this share of those that were busy must be busy again.

# No signature tests these. Like every message, they are events on the timeline of a long log.
messages:
  adapter_event:
    match: [': Link (up|down)', Port module event, Error cqe, TX timeout]
    in: kernel-log
  job_event:
    match: [NCCL WARN, 'UCX +(ERROR|WARN)', collective operation timeout]
    in: job-log

symptoms:
  pause:
    each: port
    when: [port.paused > limit.quiet]
    matters: [port.paused > limit.paused]
    summary: is PFC-paused {{ port.paused | percent }} of the time
  sends-pause:
    each: port
    when: [port.pausing > limit.quiet, not port.linked]
    matters: [port.pausing > limit.paused]
    summary: sends PFC pause {{ port.pausing | percent }} of the time
  congestion:
    each: port
    when: [port.is_root, port.chain_pause > limit.paused, port.marked_share >= limit.marks]
    summary: is congested, and marks {{ port.marked_share | percent }} of its packets
  drops:
    each: port
    when: [port.drops > 0, port.in_fabric]
    matters: [{any: [port.meant_lossless, port.drop_share > limit.lossy_drops]}]
    summary: dropped {{ port.drops | count }} RoCE packets
  lossy-drops:
    each: port
    when: [port.other_drops > limit.traffic]
    summary: dropped {{ port.other_drops | count }} packets outside the RoCE class
  loss:
    each: port
    when: [port.sequence_errors > 0]
    summary: counted {{ port.sequence_errors | count }} sequence errors or timeouts
  resends:
    each: port
    when: [port.sequence_errors > 0, port.out_of_sequence == 0]
    summary: had to resend {{ port.sequence_errors | count }} times
  damage:
    each: port
    when: [port.link_errors > 0, port.upstream_link_errors > 0]
    summary: received {{ port.link_errors | count }} frames with CRC errors from an earlier link
  stomped:
    each: port
    when: [port.stomped_errors > 0]
    matters: [port.stomped_errors > limit.link_errors]
    summary: received {{ port.stomped_errors | count }} frames that an earlier switch had found damaged
  wrong-class:
    each: port
    when: [port.misplaced_in > limit.quiet, port.packets_in > limit.traffic]
    summary: received {{ port.misplaced_in | percent }} of its RDMA on priority {{ port.other_class_in }}
  pfc-disagreement:
    each: port
    when: [port.on_host, not port.pfc_agrees, port.pfc_on]
    summary: has PFC on, and its switch port has not
  watchdog:
    each: port
    when: [port.watchdog_events > 0]
    matters: [port.watchdog_events > 0]
    summary: had its PFC watchdog fire {{ port.watchdog_events | count }} times

healthy:
  - when: [fabric.unreached == 0]
    otherwise: Some devices were not reached, so they were not tested.
  - when: [fabric.roce_packets > limit.traffic]
    otherwise: >-
      {% if fabric.roce_packets is defined %}No RoCE traffic moved in the window, so nothing was
      tested. Read again while the job runs.{% else %}No RoCE packet counter was read twice, so no
      traffic was tested.{% endif %}
  - when: [fabric.switches_read > 0]
    otherwise: No switch was read.
  - each: device
    where: [device.is_switch, device.collected]
    known: [device.ports_listed]
    otherwise: "{{ device.name }} gave no list of its ports, so some may be unread."
  - each: port
    where: [port.live, port.collected]
    skip: [not port.roce_enabled, port.peer.packets <= limit.traffic]
    known: [port.packets]
    otherwise: "{{ port.label }} is up, and its RoCE counters were not read twice."
  - each: port
    where: [port.live, port.collected, port.packets > limit.traffic]
    known: [port.paused, port.pausing, port.drops_in, port.link_errors]
    when:
      - any: [port.other_packets_in >= 0, port.other_packets_out >= 0, port.misplaced_out >= 0]
      - any: [port.mtu > 0, port.active_mtu > 0]
      - any: [port.on_host, port.drops_out >= 0]
    otherwise: >-
      {{ port.label }} carried RoCE, and this is unread there: {{ [
      'traffic by class' if port.other_packets_in is undefined and port.other_packets_out is undefined and port.misplaced_out is undefined,
      'PFC pause' if port.paused is undefined or port.pausing is undefined,
      'drops' if port.drops_in is undefined or port.on_switch and port.drops_out is undefined,
      'CRC errors' if port.link_errors is undefined,
      'MTU' if port.mtu is undefined and port.active_mtu is undefined] | select | join(', ') }}.
  - each: port
    where: [port.live, port.sequence_errors_ever >= 0, port.packets > limit.traffic]
    known: [port.sequence_errors]
    otherwise: "{{ port.label }} carried RoCE, and its RDMA counters were read only once."
  - each: port
    where: [port.other_drops > limit.traffic, port.other_drops > limit.lossy_drops * port.other_packets_out]
    known: [fabric.misplaced]
    otherwise: >-
      {{ port.label }} dropped {{ port.other_drops | count }} packets outside the RoCE class, and no
      host's counters show that they were not RDMA.
  - each: port
    where: [port.live, port.receive_errors > limit.link_errors]
    known: [port.link_errors]
    otherwise: >-
      {{ port.label }} received {{ port.receive_errors | count }} frames with errors, and their kinds
      were not read.
  - each: port
    where: [port.planned]
    known: [port.plan_checked]
    otherwise: LLDP shows no neighbour on {{ port.label }}, so its cable was not checked against the plan.

ask:
  unless: [{all: [fabric.has_infiniband, fabric.switches_read == 0]}]
  questions:
    - Which hosts or pairs of hosts are slow, and which leaf switch is each one on?
    - Slow compared with what? Please give the figure now and the one you expect, such as step time or Gb/s.
    - Since when, and is it slow all the time or only now and then?
    - What changed around that time (firmware, drivers, switch settings, cabling, the job)?
    - >-
      As a control, what do two hosts on the same leaf reach? Run `ib_write_bw -F --report_gbits -D 10`
      on one, and on the other the same followed by the first one's name. Add `-d` and the RDMA device
      if there are several. This fills their links for 10 s, so do it after the readings below.
  switches: [system, interfaces, roce-config, qos-config, buffer-pools, roce-counters, error-counters, watchdog]
  hosts: [interfaces, rdma-links, rdma-ports, port-pfc, link-pause, traffic-class, congestion-settings, pcie, nic-counters, rdma-counters]

steps:
  - title: RoCE mode
    question: Is RoCE enabled on every switch, and in which mode?
    reads: [system, interfaces, roce-config, rdma-links, rdma-ports, nic-driver, bonds]
    signatures: [roce-disabled]
    covers:
      - each: device
        where: [device.is_switch, device.collected]
        known: [device.roce_enabled]
        noun: switches
        ask: true
    by_hand:
      - RoCE was never configured on a Cumulus switch with no `mode` line, or on another with no PFC or ECN on any port. Carry on with the other switches, since faults come in pairs.

  - title: Port QoS
    question: Does each port classify, pause and mark as its switch says, and as the other end of its link does?
    reads: [qos-config, port-qos, port-pfc, traffic-class, congestion-settings]
    signatures: [pfc-mismatch]
    covers:
      - each: port
        where: &switch_ports [port.on_switch, port.live, port.collected]
        skip: &unconfigured [not port.roce_enabled]
        known: [port.qos_read]
        noun: ports
      - &nics
        each: port
        where: [port.on_host, port.live, port.collected]
        known: [port.pfc_on]
        noun: NICs
      - &listed
        each: device
        where: [device.is_switch, device.collected]
        known: [device.ports_listed]
        otherwise: no list of all ports
        ask: true
    by_hand:
      - Hardware rounds thresholds up, so 150000 may read back as 156 KB.
      - A NIC must have PFC on the priority that its switch port has it on.

  - title: Pause
    question: Which ports are paused, for what share of the time, and where does the pause start?
    reads: [pause-counters, nic-counters]
    signatures: [slow-receiver, pause-origin-unread]
    symptoms: [pause, sends-pause]
    covers:
      - each: port
        where: *switch_ports
        skip: *unconfigured
        known: [port.pause_frames_in, port.paused]
        noun: ports
        ask: true
      - {<<: *nics, known: [port.pause_frames_in, port.paused], ask: true}
      - *listed
      - &tested
        when: [fabric.roce_packets > limit.traffic]
        otherwise: no RoCE traffic
    by_hand:
      - Divide the change in duration (microseconds) by the time between the readings. Under 1% is quiet, and over 5% needs a cause.
      - Where only frames are counted, each pauses for at most 84 µs at 400G, and twice that at 200G. The other end of the link may count the duration.
      - A port that receives pause is a victim. Cross its link, and look for the egress port there that is full or paused in its turn.
      - A NIC that sends pause is the root.

  - title: RoCE counters
    question: Does the congested port mark, do the senders slow down, and is anything dropped?
    reads: [roce-counters, rdma-counters, adaptive-routing]
    signatures:
      - pause-without-ecn
      - discards-without-pause
      - headroom-too-small
      - congestion-control-off
      - uplink-imbalance
      - oversubscribed
      - packet-reordering
      - retransmissions
    symptoms: [drops]
    covers:
      - each: port
        where: *switch_ports
        skip: *unconfigured
        known: [port.marks, port.drops_in, port.drops_out]
        noun: ports
        ask: true
      - {<<: *nics, known: [port.sequence_errors], ask: true}
      - *listed
      - *tested
    by_hand:
      - Judge marks only on the egress port where the pause ends. An ingress port pauses and marks nothing even when all is well.
      - "On Cumulus, `no-buffer-discard` appears twice. Only the one under `rx-roce-stats` is RoCE's; on the way out it is `unicast-no-buffer-discard`."
      - Drops on a port that also sends pause mean too little headroom, or a neighbour that ignores pause.

  - title: Traffic class
    question: Is the volume really in the lossless class, and does RED drop any of it?
    reads: [class-counters]
    signatures: [traffic-in-wrong-class, wred-drops]
    covers:
      - each: port
        where: *switch_ports
        skip: *unconfigured
        known: [port.classes_read]
        noun: ports
      - {<<: *nics, known: [port.misplaced_out]}
      - *listed
      - *tested
    by_hand:
      - On a host, `tx_vport_rdma_unicast_packets` should rise with `tx_prioN_packets` for the lossless priority N.
      - Class 0 also carries ordinary TCP, and class 7 the switch's own protocols.

  - title: PFC watchdog
    question: Has any port been paused so long that it stalled?
    reads: [watchdog]
    signatures: [pause-storm, pfc-deadlock]
    symptoms: [watchdog]
    covers:
      - each: port
        where: *switch_ports
        skip: *unconfigured
        # A port that was hardly paused cannot have stalled, whether or not a watchdog runs on it.
        when: [{any: [port.paused < limit.stalled, port.watchdog_events == 0]}]
        noun: ports
      - *listed
      - *tested
    by_hand:
      - The watchdog fires on pause that the port receives, so the cause is at its neighbour or beyond.
      - A count of zero means nothing on a port where the watchdog is off.

  - title: Buffer pools
    question: Is the RoCE pool large enough?
    reads: [buffer-pools, port-buffers]
    signatures: [pool-exhausted]
    covers:
      - each: device
        where: [device.is_switch, device.collected]
        skip: [not device.roce_enabled]
        when: [{any: [device.pool_usage >= 0, device.pool_peak >= 0]}]
        noun: switches
    by_hand:
      - Maximum usage is a watermark with no date. A victim's pool fills too.

  - title: Consistency
    question: Does one switch, port, NIC or cable differ from its peers?
    reads: [netq-roce, netq-events, drop-events]
    signatures:
      - single-leaf-inconsistency
      - baseline-drift
      - ecn-threshold-too-high
      - nic-inconsistency
      - miscabled
      - netq-blind-spot
    covers:
      - each: device
        where: [device.is_switch, device.collected]
        skip: [not device.roce_enabled]
        when: [device.compared_with > 0]
        noun: switches compared
    by_hand:
      - Compare leaves with leaves. Spines may differ on purpose.
      - NetQ compares most settings with the defaults, so a tuned fleet may fail it. Its mode test names a pair, of which only one is wrong.

  - title: MTU, link pause, errors
    question: Can every hop carry a full RoCE frame undamaged, with PFC and not link pause?
    reads: [netq-mtu, link-pause, error-totals, error-counters, link-settings, optics, pcie]
    signatures: [mtu-mismatch, link-pause-conflict, link-errors, link-below-rate, bond-member-down]
    covers:
      - each: port
        where: *switch_ports
        known: [port.mtu, port.link_pause_on, port.link_errors]
        noun: ports
      - {<<: *nics, known: [port.active_mtu, port.link_pause_on, port.link_errors]}
      - *listed
    by_hand:
      - Every hop needs the hosts' active MTU plus 80 bytes. A host at 9000 on a switch at 9216 is fine.
      - A port cannot have both link pause and PFC, so look for link pause where PFC should be.
      - An uplink that came up slower than its siblings still gets an equal share of the flows.
      - Corrected bits are normal. Uncorrected errors that grow are not.
