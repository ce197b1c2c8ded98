format: 1
id: miscabled
title: a cable is not where it belongs
rank: 42
about: >-
  LLDP is held to the cabling plan, when `--cabling` gives one, and else to the fabric's own pattern.
  On a rail-optimised fabric each leaf serves the same NIC of many hosts, so a NIC of another name on
  it is a stray: its traffic crosses the spines, or finds no way where the rails do not meet. A leaf
  is expected to have as many uplinks as most leaves of its spines, and a host's link the speed of
  the other hosts'. `link-below-rate` has the uplink that runs slower than its siblings.
verify: the right neighbour in LLDP, with the link up at its speed
false_positives:
  - The plan is older than the fabric.
  - A host names its NICs in another order than its peers, so that the cables are right and the names are not.
  - A leaf with fewer hosts was given fewer uplinks.
patterns:
  - name: rail
    each: departure
    where: [departure.kind == 'rail']
    when: &differs [departure.value != departure.expected]
    title: this NIC is cabled to the wrong rail
    severity: fault
    confidence: likely
    summary: >-
      {{ departure.port.name }} is cabled to {{ departure.value }}. On {{ departure.source }} of its rack,
      {{ departure.port.name }} is cabled to {{ departure.expected }}.
    confirm: interfaces
    fix:
      advice: >-
        Move the cable of {{ departure.port.name }} to {{ departure.expected }}. If the labels on the cables are
        right, check that this host gives each slot the same name as its peers do.
    variants:
      - when: [departure.may_be_meant]
        severity: warning
        adds: That does no harm if both NICs are on one network.

  - name: uplinks
    each: departure
    where: [departure.kind == 'uplinks']
    when: *differs
    title: this leaf is short of an uplink
    severity: fault
    confidence: likely
    summary: >-
      {{ departure.device.name }} has {{ departure.value }} uplink{{ 's' if departure.value > 1 else '' }}, and
      {{ departure.source }} have {{ departure.expected }}.
      {% if departure.port.name is defined %}{{ departure.port.name }}, which is an uplink on those, is down.{% endif %}
    confirm: interfaces
    fix: &dark
      advice: >-
        Check that the cable is plugged in at both ends and that both ports are enabled. If so, reseat and
        then replace the cable or optics.
    variants:
      - when: [departure.may_be_meant]
        severity: warning
        adds: This may be its design.

  - name: planned-peer
    each: departure
    where: [{any: [departure.kind == 'peer', departure.kind == 'peer-port']}]
    when: *differs
    title: this cable is not as planned
    severity: fault
    confidence: confirmed
    summary: >-
      {{ departure.port.name }} is cabled to {{ departure.value }}. The plan has {{ departure.expected }}
      ({{ departure.source }}).
    confirm: interfaces
    fix: {advice: "Cable {{ departure.port.label }} to {{ departure.expected }}, or correct {{ departure.source }}."}
    variants:
      - when: [departure.kind == 'peer-port']
        severity: warning
        adds: It is the right switch, so it works unless that port is set up differently.

  - name: planned-down
    each: departure
    where: [departure.kind == 'down']
    when: *differs
    title: a planned link is down
    severity: fault
    confidence: confirmed
    summary: "{{ departure.port.name }} is down. The plan cables it to {{ departure.expected }} ({{ departure.source }})."
    confirm: interfaces
    fix: *dark

  - name: planned-absent
    each: departure
    where: [departure.kind == 'absent']
    when: *differs
    title: a planned port is not there
    severity: fault
    confidence: likely
    summary: >-
      {{ departure.device.name }} lists {{ departure.value }}. The plan cables it to {{ departure.expected }}
      ({{ departure.source }}).
    confirm: interfaces
    fix: {advice: "Configure the port, with its breakout if it has one, or correct its name at {{ departure.source }}."}

  - name: planned-speed
    each: departure
    where: [departure.kind == 'speed']
    when: *differs
    title: this link runs below its planned speed
    severity: fault
    confidence: confirmed
    summary: >-
      The link from {{ departure.port.name }} to {{ departure.port.peer.label }} runs at {{ departure.value | gbps }}.
      The plan has {{ departure.expected | gbps }} ({{ departure.source }}).
    confirm: optics
    fix: &slow
      advice: >-
        Check that the cable or optics are rated for the higher speed, and that speed, lanes,
        auto-negotiation and FEC agree at both ends. If so, reseat and then replace them.

  # With a queue it is `link-below-rate`, and with the host read, `nic-inconsistency`.
  - name: slow-host-link
    each: port
    where: [port.on_switch]
    when:
      - port.speed < port.sibling_speed
      - port.peer.on_host
      - not port.peer.device.collected
      - port.siblings_as_fast == 0
      - port.siblings_at_speed > 2
    unless: [port.planned, port.marked_share > limit.marks, port.is_root, port.rate_in > limit.full * port.speed]
    title: this host's link runs slower than the others
    severity: warning
    confidence: possible
    summary: >-
      The link from {{ port.name }} to {{ port.peer.label }} runs at {{ port.speed | gbps }}, and
      {{ port.siblings_at_speed }} other hosts of this switch have {{ port.sibling_speed | gbps }}.
    confirm: optics
    fix: *slow
cases:
  - name: one NIC of eight is on another rail's leaf
    pattern: rail
    facts: &stray {departure.kind: rail, departure.value: "leaf02:swp1", departure.expected: leaf01, departure.may_be_meant: false}
    expect: fires
    severity: fault
  - {name: a host with two NICs, pattern: rail, facts: {<<: *stray, departure.may_be_meant: true}, expect: fires, severity: warning}
  - {name: a drifted setting is no cable, pattern: rail, facts: {<<: *stray, departure.kind: baseline}, expect: silent}
  - {name: an uplink is down, pattern: uplinks, facts: {departure.kind: uplinks, departure.value: 3, departure.expected: 4}, expect: fires, severity: fault}
  - {name: another device than planned, pattern: planned-peer, facts: {<<: *stray, departure.kind: peer}, expect: fires, severity: fault}
  - {name: another port of the planned switch, pattern: planned-peer, facts: {<<: *stray, departure.kind: peer-port}, expect: fires, severity: warning}
  - {name: a planned link is dark, pattern: planned-down, facts: {<<: *stray, departure.kind: down}, expect: fires}
  - {name: a planned port is not listed, pattern: planned-absent, facts: {<<: *stray, departure.kind: absent}, expect: fires}
  - {name: half the planned speed, pattern: planned-speed, facts: {departure.kind: speed, departure.value: 200, departure.expected: 400}, expect: fires}
  - name: one idle host at half speed
    pattern: slow-host-link
    facts: &slow_host
      port.on_switch: true
      port.peer.on_host: true
      port.peer.device.collected: false
      port.speed: 200
      port.sibling_speed: 400
      port.siblings_as_fast: 0
      port.siblings_at_speed: 7
    expect: fires
  - {name: the plan has its speed, pattern: slow-host-link, facts: {<<: *slow_host, port.planned: true}, expect: silent}
  - {name: its speed was not read, pattern: slow-host-link, facts: {port.on_switch: true}, expect: unknown}
