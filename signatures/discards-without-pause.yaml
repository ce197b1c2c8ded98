format: 1
id: discards-without-pause
title: lossless RoCE is dropped, and no PFC pause is sent
rank: 17
about: >-
  A lossless class should pause before it drops. Drops with no pause mean that PFC is not in force
  on that port, or that the pool is too small to hold what arrives. The drops are counted in the
  RoCE class itself, which sets this apart from traffic in the wrong class. Too little headroom
  always shows pause as well.
verify: that under the same load the discards stand still
false_positives:
  - In a single reading, the drops may be long past.
references: ["NVIDIA Cumulus Linux User Guide, Quality of Service"]
patterns:
  - name: ingress
    each: port
    where: [port.on_switch]
    when: [port.drops_in > 0, {any: [port.pause_frames_out == 0, not port.pfc_on]}]
    unless: [not port.meant_lossless]
    severity: fault
    confidence: likely
    summary: >-
      {{ port.name }} dropped {{ port.drops_in | count }} arriving RoCE packets in the window{%
      if port.pause_frames_out is defined %}, and sent {{ port.pause_frames_out | count }} PFC pause frames{% endif %}.
    confirm: roce-counters
    fix: &look
      advice: >-
        Check that PFC is sent on this port, and that neither the RoCE pool nor the port's quota in
        it has been made smaller.
    variants:
      - &overridden
        when: [not port.pfc_on, port.pfc_overridden]
        confidence: confirmed
        adds: >-
          {{ "This port's own settings turn" if port.device.qos_by_port else 'A profile on this port turns' }} PFC off for priority {{ port.priority }}.
        fix: {set: [{setting: port-pfc-profile, was: "{{ port.pfc_profile }}"}]}
      - &off
        when: [not port.pfc_on, port.meant_lossless]
        confidence: confirmed
        adds: PFC is not in force for priority {{ port.priority }}.
        fix: {set: [{setting: pfc}]}
      - &small_pool
        when: [port.device.pool_percent < limit.small_pool]
        confidence: confirmed
        adds: >-
          The RoCE pool has {{ port.device.pool_percent }}% of the buffer{% if port.device.pool_size %}
          ({{ port.device.pool_size | size }}){% endif %}.
        fix: {set: [{setting: roce-pool, to: "50", was: "{{ port.device.pool_percent }}"}]}
    folds_as: [drops]
    explains: &losses
      - {symptoms: [loss], over: port.reach}
      - {symptoms: [pfc-disagreement], over: port}
    rules_out:
      - id: traffic-in-wrong-class
        when: [port.packets_in > port.other_packets_in]
        because: >-
          {{ port.packets_in | count }} packets arrived in the RoCE class, against
          {{ port.other_packets_in | count }} outside it
      - id: headroom-too-small
        when: [port.pause_frames_out == 0]
        because: a port that is short of headroom sends pause first
    supported_by: [port.drop_events > 0]
    asks: [port.meant_lossless]

  # A counter that stands at zero has not moved since it was cleared, so one reading of it is enough.
  - name: never paused
    each: port
    where: [port.on_switch]
    when: [port.drops_in > 0, port.pause_frames_out_ever == 0]
    unless: [not port.meant_lossless, port.pause_frames_out >= 0]
    severity: fault
    confidence: likely
    summary: >-
      {{ port.name }} dropped {{ port.drops_in | count }} arriving RoCE packets between two readings, and
      had never sent a PFC frame when that counter was read.
    confirm: roce-counters
    fix: *look
    variants:
      - {<<: *overridden, confidence: likely}
      - {<<: *off, confidence: likely}
      - {<<: *small_pool, confidence: likely}
    folds_as: [drops]
    explains: *losses
    rules_out:
      - id: traffic-in-wrong-class
        when: [port.packets_in > limit.traffic]
        because: the drops are counted in the RoCE class, which carried {{ port.packets_in | count }} packets
    asks: [port.meant_lossless, port.pfc_on, port.device.pool_percent]

  - name: egress
    each: port
    where: [port.on_switch]
    when: [port.drops_out > 0]
    unless:
      - not port.meant_lossless
      - port.watchdog_events > 0
      - port.paused > limit.paused
      - port.wred_drops >= port.drops_out
    rank: 29
    severity: fault
    confidence: likely
    summary: >-
      {{ port.name }} dropped {{ port.drops_out | count }} RoCE packets on the way out. A lossless class
      does so only when they entered by a port with no PFC, or when its egress buffer has a limit.
    confirm: roce-counters
    fix:
      advice: >-
        Check that PFC is on for every port that feeds this one, and that the RoCE egress pool has no
        limit (on Cumulus its size is `inf`).
    variants: [*off, *small_pool]
    folds_as: [drops]
    explains: *losses
    rules_out:
      - id: traffic-in-wrong-class
        when: [port.class_packets_out > port.other_packets_out]
        because: the volume is in class {{ port.class }}
    supported_by: [port.drop_events > 0]
    asks: [port.meant_lossless, port.watchdog_events]

  - name: nic
    each: port
    where: [port.on_host, port.in_fabric]
    when:
      - port.drops_in > 0
      - port.pause_frames_out == 0
      - port.packets_in > limit.traffic
      - any: [port.meant_lossless, port.drop_share > limit.lossy_drops]
    rank: 45
    severity: fault
    confidence: likely
    summary: This NIC dropped {{ port.drops_in | count }} arriving packets in the window, and sent no PFC.
    confirm: nic-counters
    fix:
      advice: Check that the NIC has PFC on the priority that RDMA arrives on, and that its PCIe link is whole.
    folds_as: [drops]
    explains: [{symptoms: [loss], over: port.reach}]
    asks: [port.pfc_on]

  - name: one reading
    each: port
    where: [port.on_switch]
    when:
      - any:
          - all: [port.drop_share_in_ever > limit.lossy_drops, port.pause_frames_out_ever == 0]
          - port.drop_share_out_ever > limit.lossy_drops
    unless: [not port.meant_lossless, port.watchdog_events_ever > 0]
    severity: warning
    confidence: possible
    summary: >-
      {{ port.name }} has at some time dropped RoCE packets: {{ port.drops_in_ever | count }} on the way in
      and {{ port.drops_out_ever | count }} on the way out. One reading cannot say when.
    confirm: roce-counters
    fix: *look
    variants:
      - {<<: *overridden, severity: fault, confidence: likely}
      - {<<: *small_pool, confidence: likely}
    asks: [port.drops_in, port.meant_lossless]
cases:
  - name: a tiny pool
    facts: &dropping
      port.on_switch: true
      port.drops_in: 5000
      port.pause_frames_out: 0
      port.meant_lossless: true
      port.pfc_on: true
      port.device.pool_percent: 2
    expect: fires
    confidence: confirmed
  - name: lossy by design
    facts: {<<: *dropping, port.meant_lossless: false, port.pfc_on: false}
    expect: silent
  - name: the port does pause
    facts: {<<: *dropping, port.pause_frames_out: 900}
    expect: silent
  - name: pause was not read
    facts: {port.on_switch: true, port.drops_in: 5000}
    expect: unknown
  - name: pause was read once, and stood at zero
    pattern: never paused
    facts: {port.on_switch: true, port.drops_in: 5000, port.pause_frames_out_ever: 0}
    expect: fires
    confidence: likely
  - name: the watchdog did the dropping
    pattern: egress
    facts: {port.on_switch: true, port.drops_out: 5000, port.watchdog_events: 2}
    expect: silent
