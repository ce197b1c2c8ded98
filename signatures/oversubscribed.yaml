format: 1
id: oversubscribed
title: the link is oversubscribed
rank: 72
about: >-
  The last resort: the port marks as it should, and no finding on ECN, pools, link speed, reordering
  or the senders explains its queue. A port that is full all through the window is a fault. Bursts
  into one that has room on average are the workload's, and PFC is there to hold them: with sound
  settings and senders that slow down, that is a warning under a healthy verdict. An incast that ECN
  holds, with little pause and no loss, is neither.
verify: that under the same load the ports upstream of it send less PFC pause
false_positives:
  - The senders were not read, and ignore CNPs.
limits:
  standing_marks:
    value: 0.005
    doc: >-
      An uplink that marks a larger share of its packets than this is offered much more than it can
      carry. DCQCN holds two or three flows with fewer marks.
patterns:
  - name: pause
    each: port
    when:
      - port.is_root
      - port.chain_pause > limit.paused
      - port.marked_share >= limit.marks
    unless:
      - port.load <= limit.full
      - not port.ecn_on
      - port.queue_peak < port.ecn_min
      - &few_frames {all: [port.chain_pause_is_bound, port.chain_pause < limit.bounded_pause]}
    severity: warning
    confidence: possible
    summary: >-
      {{ port.name }} is {{ port.load | percent }} full and ECN-marks {{ port.marked_share | percent }} of its
      packets, yet the ports upstream of it send PFC pause up to {{ port.chain_pause | percent }}
      of the time.
    confirm: roce-counters
    pause_path: port
    fix: &capacity
      advice: No setting is wrong. Add capacity here, or place the job so that less of its traffic meets at this port.
    variants:
      - when: [fabric.cnps_handled > 0, port.congested, fabric.cnps_unread > 0]
        severity: fault
        adds: &some_unread Some senders slow down for those marks, but not every NIC's CNP counters were read.
        fix: &senders {advice: "Read the senders' CNP counters. If they handle CNPs, no setting is wrong and the link is simply full."}
      - when: [fabric.cnps_handled > 0, port.congested]
        severity: fault
        confidence: likely
      - when: [port.congested]
        adds: &unproven The senders were not shown to slow down for those marks.
        fix: *senders
    folds_as: &explained [pause, congestion]
    explains: &pause [{symptoms: [pause, sends-pause], over: port.victims}]
    rules_out: &look_alikes
      - {id: pause-without-ecn, when: [port.marks > 0], because: "it marked {{ port.marks | count }} packets"}
      - {id: slow-receiver, when: [port.paused < limit.quiet], because: "nothing pauses {{ port.name }} itself"}

  - &bursts
    name: bursts
    each: port
    when:
      - port.deepest_root
      - port.feeders_pausing > limit.paused
      - port.marked_share >= limit.marks
      - port.load <= limit.full
    unless: [not port.ecn_on, port.queue_peak < port.ecn_min, *few_frames]
    title: bursts fill the port for moments, and PFC holds them
    rank: 73
    severity: warning
    confidence: possible
    summary: >-
      {{ port.name }} is only {{ port.load | percent }} full on average, but bursts fill its queue: it marks
      {{ port.marked_share | percent }} of its packets, and the ports upstream of it send PFC pause up to
      {{ port.chain_pause | percent }} of the time.
    confirm: roce-counters
    pause_path: port
    fix:
      advice: >-
        Read this port's ECN settings and the senders' CNP counters. If they are sound, the bursts are
        the workload's, and no switch setting will help.
    variants:
      - when:
          - port.congested
          - port.marks > 0
          - port.chain_pause > 0
          - port.ecn_on
          - port.ecn_min <= limit.far_ecn * port.expected_ecn_min
          - port.device.marking_time + port.paused >= limit.marking_time * port.feeders_pausing
          - fabric.cnps_handled > 0
          - fabric.cnps_unread == 0
        confidence: likely
        harmless: true
        adds: Its ECN settings are sound, and the senders slow down for the marks.
        fix:
          advice: >-
            No switch setting is wrong, and a larger buffer would only lengthen the queue. If other flows suffer
            from the pause, soften the bursts:
            {% if port.is_uplink or port.peer.on_switch %}spread them over the paths with more queue pairs
            (NCCL_IB_QPS_PER_CONNECTION), {% endif %}have fewer senders start at once or keep less in flight,
            or tune DCQCN on the NICs to cut the rate sooner.
      - {when: [fabric.cnps_handled > 0, fabric.cnps_unread > 0], adds: *some_unread}
      - {when: [port.congested], adds: *unproven}
    folds_as: *explained
    explains: *pause
    rules_out: *look_alikes

  # Last, so that the port at which the pause grows large is named before the one where it ends.
  - <<: *bursts
    name: bursts felt further up
    when:
      - port.deepest_root
      - port.chain_pause > limit.paused
      - port.feeders_pausing <= limit.paused
      - port.marked_share >= limit.marks
      - port.load <= limit.full
    rank: 74

  - name: uplinks
    each: port
    where: [port.is_uplink]
    when: [port.load > limit.full, port.least_sibling_load > limit.full, port.marked_share >= limit.standing_marks]
    severity: fault
    confidence: likely
    summary: >-
      Every uplink of this speed is full: {{ port.name }} at {{ port.load | percent }}, marking
      {{ port.marked_share | percent }} of its packets, and the others at {{ port.sibling_load | percent }}.
    confirm: roce-counters
    fix: *capacity
    folds_as: *explained
    explains: *pause
    rules_out:
      - {id: uplink-imbalance, when: [port.least_sibling_load > limit.full], because: no uplink has room}

  - name: lossy
    each: port
    where: [port.on_switch]
    when: [port.drop_share > limit.lossy_drops, not port.meant_lossless]
    unless: [not port.roce_enabled]
    rank: 34
    severity: fault
    confidence: likely
    summary: >-
      RoCE is lossy on this switch, and {{ port.name }} dropped {{ port.drops | count }} packets,
      {{ port.drop_share | percent }} of its traffic.
    confirm: roce-counters
    fix: {advice: "ECN alone does not hold this load. Add capacity, or move the whole fabric to lossless mode."}
    folds_as: [drops]
    explains: [{symptoms: [loss], over: port.reach}]
    supported_by: [port.drop_events > 0]
cases:
  - name: marks, handled CNPs and still pause
    facts: &full {port.is_root: true, port.congested: true, port.load: 0.98, port.chain_pause: 0.2, port.marked_share: 0.3, fabric.cnps_handled: 900000}
    expect: fires
    severity: fault
  - {name: a NIC that was not read may break the chain of CNPs, facts: {<<: *full, fabric.cnps_unread: 1}, expect: fires, confidence: possible}
  - {name: a healthy incast, facts: {<<: *full, port.chain_pause: 0.003}, expect: silent}
  - {name: a port with room needs no capacity, facts: {<<: *full, port.load: 0.3}, expect: silent}
  - {name: marks were not read, facts: {port.is_root: true, port.chain_pause: 0.2}, expect: unknown}
  - name: bursts into a sound port
    pattern: bursts
    facts: &bursty
      port.deepest_root: true
      port.congested: true
      port.load: 0.3
      port.feeders_pausing: 0.15
      port.chain_pause: 0.2
      port.marked_share: 0.8
      port.marks: 20000000
      port.paused: 0
      port.device.marking_time: 0.24
      port.ecn_on: true
      port.ecn_min: 150000
      port.expected_ecn_min: 150000
      fabric.cnps_handled: 900000
      fabric.cnps_unread: 0
    expect: fires
    severity: warning
    confidence: likely
  - {name: bursts from senders that were not read, pattern: bursts, facts: {<<: *bursty, fabric.cnps_unread: 4}, expect: fires, confidence: possible}
  - {name: more pause than its marks account for, pattern: bursts, facts: {<<: *bursty, port.feeders_pausing: 0.6}, expect: fires, confidence: possible}
  - {name: bursts with brief pause, pattern: bursts, facts: {<<: *bursty, port.feeders_pausing: 0.02}, expect: silent}
  - {name: pause that grows as it spreads, pattern: bursts felt further up, facts: {<<: *bursty, port.feeders_pausing: 0.03}, expect: fires, severity: warning}
  - name: every uplink is full and queues
    pattern: uplinks
    facts: &uplinks {port.is_uplink: true, port.load: 0.98, port.least_sibling_load: 0.96, port.marked_share: 0.04}
    expect: fires
  - {name: full uplinks that just carry their load, pattern: uplinks, facts: {<<: *uplinks, port.marked_share: 0.001}, expect: silent}
