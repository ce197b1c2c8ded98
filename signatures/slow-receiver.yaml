format: 1
id: slow-receiver
title: slow receiver, whose NIC sends PFC pause into the fabric
rank: 22
about: >-
  The NIC sends pause while data flows, so its switch port runs below line rate and the pause spreads
  upstream. In an incast that port is at line rate and is not paused. The usual causes are in the
  host: a narrow PCIe link, ACS or the IOMMU, or memory on the other NUMA node. Bursts hide it
  behind a low average, so its pause is also judged against the time in which it had data to take.
verify: that under the same load the PFC pause that it sends stands still
references: ["Guo et al., RDMA over Commodity Ethernet at Scale, SIGCOMM 2016"]
limits:
  refused:
    value: 0.1
    doc: A NIC that pauses for more of its busy time than this is too slow, however little that is of the window.
  held_shut:
    value: 0.4
    doc: >-
      A NIC whose PFC frames each pause its link for more than this share of the longest time that they
      can ask for stops altogether. One that is merely slow lifts each pause within microseconds.
patterns:
  - name: nic
    each: port
    where: [port.on_host]
    when:
      - port.pausing > limit.quiet
      - any: [port.pausing > limit.paused, port.pausing_when_busy > limit.refused, port.pause_per_frame > limit.held_shut]
    unless:
      - all: [port.pausing > limit.stalled, port.packet_rate_in < limit.progress]
      - port.peer.watchdog_events > 0
      - port.peer.watchdog_tripped
      - port.storm_events > 0
      # A little pause that builds no queue for its switch to mark holds nobody up.
      - all: [port.pausing <= limit.paused, {any: [port.peer.marks == 0, port.marks_received == 0]}]
      - all: [port.pausing_is_bound, port.pausing < limit.bounded_pause]
    severity: fault
    confidence: likely
    summary: >-
      This NIC PFC-pauses {{ port.peer.label or 'its switch' }} {{ port.pausing | percent }} of the time, and
      takes {{ port.rate_in | gbps }}{% if port.speed %} of {{ port.speed | gbps }}{% endif %}.
      {% if port.pcie_stalls %}Its writes to host memory stalled in {{ port.pcie_stalls | count }} of the
      window's seconds.{% endif %}
    confirm: nic-counters
    pause_path: port
    fix:
      advice: >-
        Look at the path from this NIC to memory: PCIe width and speed, ACS, the IOMMU and NUMA.
        `roce-triage run --playbook host-audit` reads them. No switch setting will help.
    variants:
      - when: [port.pausing_is_bound]
        confidence: possible
        adds: Its switch counts only the frames, which light traffic in bursts would give too.
      - when: [port.pcie_reduced, port.packet_rate_in > limit.progress]
        confidence: confirmed
        adds: Its PCIe link has trained below its full width or speed.
        fix: {advice: "Reseat the adapter, or move it to a full-width slot. No switch setting will help."}
      - when: [port.pause_per_frame > limit.held_shut, port.packet_rate_in > limit.progress]
        adds: Its pauses are long, so it stalls now and then, and is not simply slow.
        fix:
          advice: >-
            Look for what stops this host for a moment: PCIe or firmware errors in its kernel log, deep CPU
            sleep states, memory reclaim, or page faults on memory that is registered on demand. No switch
            setting will help.
      - when: [port.pausing <= limit.paused]
        adds: It pauses for {{ port.pausing_when_busy | percent }} of the time in which it had data to take.
      - when: [port.packet_rate_in > limit.progress, port.pause_frames_out > 0]
        confidence: confirmed
    asks: [port.pause_frames_out]
    explains:
      - {symptoms: [pause, sends-pause], over: port.victims}
      - {symptoms: [pause, sends-pause], over: port.possible_victims}
      - {symptoms: [drops, sends-pause], over: port}
    rules_out:
      - id: pause-storm
        when: [port.packet_rate_in > limit.progress]
        because: data flows
      - id: pause-without-ecn
        when: [port.peer.paused > limit.paused]
        because: its switch port is itself paused, so the chain does not end there
cases:
  - name: pause while data flows
    facts: &slow {port.on_host: true, port.pausing: 0.7, port.packet_rate_in: 1600000, port.pause_frames_out: 800000}
    expect: fires
    confidence: confirmed
  - {name: brief pause is normal, facts: {<<: *slow, port.pausing: 0.002}, expect: silent}
  - {name: slow in every burst, facts: {<<: *slow, port.pausing: 0.03, port.pausing_when_busy: 0.25}, expect: fires, confidence: likely}
  - {name: a little pause with no queue behind it, facts: {<<: *slow, port.pausing: 0.015, port.pausing_when_busy: 0.2, port.peer.marks: 0}, expect: silent}
  - {name: a busy NIC that pauses a little, facts: {<<: *slow, port.pausing: 0.03, port.pausing_when_busy: 0.04, port.pause_per_frame: 0.03}, expect: silent}
  - {name: it stalls now and then, facts: {<<: *slow, port.pausing: 0.03, port.pause_per_frame: 0.5}, expect: fires, confidence: likely}
  - {name: many frames and no duration, facts: {<<: *slow, port.pausing_is_bound: true}, expect: fires, confidence: possible}
  - {name: a few frames and no duration, facts: {<<: *slow, port.pausing: 0.1, port.pausing_is_bound: true}, expect: silent}
  - {name: no data flows, facts: {<<: *slow, port.pausing: 0.999, port.packet_rate_in: 0}, expect: silent}
  - {name: one reading, facts: {port.on_host: true}, expect: unknown}
