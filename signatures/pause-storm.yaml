format: 1
id: pause-storm
title: PFC pause storm from a NIC that takes no data
rank: 11
about: >-
  A stuck NIC holds its switch port shut. With no watchdog the pause spreads through the fabric; with
  one, that port's queue is discarded. A slow receiver still takes data, and a deadlock has no host
  at the end of its chain.
verify: that the PFC pause counters and the watchdog's count stand still
false_positives:
  - Before 5.18.2 the watchdog could fire on steady congestion alone.
references: ["Guo et al., RDMA over Commodity Ethernet at Scale, SIGCOMM 2016"]
patterns:
  - name: nic
    each: port
    where: [port.on_host]
    when:
      - any:
          - all: [port.pausing > limit.stalled, port.packet_rate_in < limit.progress]
          - port.peer.watchdog_events > 0
          - port.peer.watchdog_tripped
          - port.storm_events > 0
    severity: fault
    confidence: likely
    summary: >-
      This NIC PFC-pauses {{ port.peer.label or 'its switch' }} {% if port.pausing_is_bound and port.pausing > limit.stalled %}with enough
      frames to hold it shut,{% else %}{{ port.pausing | percent }} of the time{% endif %} and
      takes {{ port.rate_in | gbps }}.
      {% if port.peer.watchdog_events %}The switch's PFC watchdog fired {{ port.peer.watchdog_events | count }}
      times, and discards that queue when it does.{% endif %}
    confirm: nic-counters
    pause_path: port
    fix: &reset
      advice: Take this host out of the job, and reset its adapter or reboot it. Its kernel log may show a PCIe or firmware error.
    variants:
      - when: [not port.peer.watchdog_on, port.pausing > limit.stalled]
        confidence: confirmed
        adds: No PFC watchdog runs on that port, so the pause spreads.
        fix:
          at: port.peer
          set: [{setting: watchdog}]
          advice: That only contains it. Reset the adapter of {{ port.device.name }}, or reboot that host.
      - when: [port.pausing > limit.stalled, port.packet_rate_in < limit.progress]
        confidence: confirmed
    explains:
      - {symptoms: [pause, sends-pause, watchdog, drops], over: port.victims}
      - {symptoms: [pause, sends-pause, watchdog, drops], over: port.possible_victims}
      - {symptoms: [drops, sends-pause], over: port}
      - {symptoms: [loss], over: port.reach}
    rules_out:
      - id: slow-receiver
        when: [port.packet_rate_in < limit.progress]
        because: no data flows
      - id: pfc-deadlock
        when: [port.pausing > limit.stalled]
        because: the chain of pause ends at a host
    supported_by: [port.storm_events > 0, port.peer.paused > limit.stalled]

  - name: unknown neighbour
    each: port
    where: [port.on_switch, not port.linked]
    when:
      - any: [port.watchdog_events > 0, port.watchdog_tripped, {all: [port.paused > limit.stalled, port.packet_rate_out < limit.progress]}]
    rank: 60
    severity: fault
    confidence: possible
    summary: >-
      Whatever is cabled to {{ port.name }} holds it shut: it is PFC-paused {{ port.paused | percent }} of the
      time{% if port.watchdog_events %}, and its watchdog fired {{ port.watchdog_events | count }}
      times{% endif %}. The cause is that neighbour, or lies beyond it.
    confirm: watchdog
    pause_path: port
    fix: {advice: "Find what is cabled to {{ port.name }}. If it is a host, reset its adapter."}
    variants:
      - {when: [port.device.tier == 0], confidence: likely}
    folds_as: [pause]
    explains:
      - {symptoms: [pause, sends-pause, watchdog], over: port.victims}
      - {symptoms: [pause, drops, watchdog], over: port}
      - {symptoms: [loss], over: port.reach}
    asks: [port.peer.name]

  - name: one reading
    each: port
    where: [port.on_switch]
    when: [port.watchdog_events_ever > 0]
    unless: [port.peer.on_switch]
    severity: warning
    confidence: possible
    summary: >-
      The PFC watchdog on {{ port.name }} has fired {{ port.watchdog_events_ever | count }} times, so its
      neighbour has at some time sent PFC pause without end. One reading cannot say when.
    confirm: watchdog
    variants: [{when: [port.peer.on_host], at: port.peer}]
    asks: [port.watchdog_events, port.peer.name]
cases:
  - name: pause all the time and no data
    facts: &stuck {port.on_host: true, port.pausing: 0.999, port.packet_rate_in: 3, port.peer.watchdog_events: 0, port.peer.watchdog_tripped: false, port.storm_events: 0}
    expect: fires
    confidence: confirmed
  - {name: data still flows, facts: {<<: *stuck, port.pausing: 0.7, port.packet_rate_in: 1600000}, expect: silent}
  - {name: traffic was not read, facts: {port.on_host: true, port.pausing: 0.999}, expect: unknown}
