format: 1
id: pause-origin-unread
title: it sends PFC pause, and what causes that was not read
rank: 80
about: >-
  The chain of pause leaves the evidence. Every device up to that point is a victim, so none is
  blamed, and the report asks for the device or the ports where the chain goes on.
patterns:
  - name: switch
    each: device
    when: [device.unexplained_pause > limit.paused]
    severity: warning
    confidence: likely
    summary: >-
      {{ device.name }} PFC-pauses its neighbours up to {{ device.unexplained_pause | percent }} of the time.
      {% if device.collected %}No port of it that was read twice is congested or paused{% else %}It was not
      collected{% endif %}, so the cause is on it or beyond it.
    confirm: roce-counters
    pause_path: device
    explains: [{symptoms: [pause, sends-pause], over: device.victims}]
    asks: [device.roce_enabled, device.ports_listed, device.fully_read]

  - name: unknown neighbour
    each: port
    title: a victim of PFC pause from a neighbour that was not read
    where: [not port.linked]
    when: [port.paused > limit.paused]
    rank: 81
    severity: warning
    confidence: possible
    summary: >-
      Whatever is cabled to {{ port.label }} PFC-pauses it {{ port.paused | percent }} of the time. This port
      is a victim: the cause is that neighbour, or lies beyond it.
    confirm: interfaces
    pause_path: port
    fix: {advice: "Collect the device at the other end of this cable, with its list of ports."}
    folds_as: [pause]
    explains: [{symptoms: [pause, sends-pause], over: port.victims}]
    asks: [port.peer.name]
cases:
  - {name: pause from a switch that was not read, facts: {device.unexplained_pause: 0.4}, expect: fires, severity: warning}
  - {name: brief pause, facts: {device.unexplained_pause: 0.02}, expect: silent}
  - name: pause was read once
    pattern: switch
    transcript: |
      root@n4:~# ethtool -S eth2
      NIC statistics:
           rx_crc_errors_phy: 0
           rx_prio3_pause_duration: 700
    expect: unknown
