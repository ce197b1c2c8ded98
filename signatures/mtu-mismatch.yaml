format: 1
id: mtu-mismatch
title: MTU too small for the RoCE frames in use
rank: 14
about: >-
  Connections and small messages work, and large ones fail whatever the load. Each hop must fit the
  hosts' active MTU and 80 bytes of headers; the MTUs need not be equal, so a host at 9000 on a switch
  at 9216 is fine. Hosts that differ in active MTU fail with length or access errors.
references: ["Linux kernel source, iboe_get_mtu"]
limits:
  roce_frame:
    value: 4176
    doc: The MTU that the largest RoCE packet needs, for when the hosts were not read.
patterns:
  - name: hop
    each: port
    where: [port.on_switch, port.live]
    when:
      - port.mtu < limit.roce_frame
      - any:
          - port.mtu < port.needed_mtu
          - port.oversize_drops > 0
          - all: [port.peer.on_switch, port.mtu < port.peer.mtu]
    unless: [port.mtu >= port.needed_mtu]
    severity: fault
    confidence: likely
    summary: >-
      {{ port.name }} has MTU {{ port.mtu }}{% if port.needed_mtu %}, and the hosts' RoCE packets need
      {{ port.needed_mtu }}{% endif %}{% if port.peer.mtu %}. The other end, {{ port.peer.label }}, has
      {{ port.peer.mtu }}{% endif %}.
      {% if port.oversize_drops %}It dropped {{ port.oversize_drops | count }} frames as too long.{% endif %}
    confirm: interfaces
    fix: {set: [{setting: mtu, to: "{{ port.jumbo_mtu or 9216 }}", was: "{{ port.mtu }}"}]}
    variants:
      - {when: [port.oversize_drops > 0], confidence: confirmed}
      - {when: [port.mtu < port.needed_mtu, port.peer.on_host], confidence: confirmed}
    explains: &losses [{symptoms: [loss], over: port.reach}]
    rules_out:
      - {id: link-errors, when: [port.link_errors == 0], because: it counted no CRC or symbol errors}

  - name: hosts
    each: port
    where: [port.on_host, port.live]
    when: [port.active_mtu < port.rail_active_mtu]
    severity: fault
    confidence: likely
    summary: >-
      This NIC's active MTU is {{ port.active_mtu }}, and that of another host is
      {{ port.rail_active_mtu }}. Connections that do not agree on the smaller fail.
    confirm: rdma-ports
    verify: active_mtu 4096 on both hosts
    fix:
      set: [{setting: mtu, to: "9000", was: "{{ port.mtu }}"}]
      advice: An active MTU of 4096 needs an interface MTU of at least 4192, and switch ports to match.
    variants:
      - {when: [port.oversize_drops > 0], confidence: confirmed, adds: "It dropped {{ port.oversize_drops | count }} frames as too long."}
    explains: *losses
    supported_by: ["port.device.transfer_error != ''"]

  - name: benchmark
    each: workload
    when: [workload.path_mtu != workload.server.path_mtu]
    severity: fault
    confidence: likely
    summary: >-
      The client ran with an MTU of {{ workload.path_mtu }}, and the server on {{ workload.server.device.name }}
      with {{ workload.server.path_mtu }}. perftest does not agree on one.
    confirm: rdma-ports
    fix:
      set: [{setting: mtu, to: "9000"}]
      advice: Raise the smaller side, or give both ends the same `-m`.
    variants:
      - {when: [workload.server.path_mtu < workload.path_mtu], at: workload.server}
    explains: [{symptoms: [failed-transfer], over: workload}, {symptoms: [failed-transfer], over: workload.server}]

  - name: black hole
    each: workload
    when: [workload.largest_passing < workload.path_mtu]
    title: a hop on the way from here has too small an MTU
    rank: 15
    severity: fault
    confidence: likely
    summary: >-
      {{ workload.program }} to {{ workload.target or 'the other end' }} stalled with packets of {{ workload.path_mtu }} bytes,
      and packets of {{ workload.largest_passing }} arrived. The small MTU is on a hop between the two hosts, not on this one.
    confirm: interfaces
    fix:
      advice: >-
        Raise the MTU of the small hop between the two hosts to at least {{ workload.path_mtu + 104 }}.
        Read the switches on the way to find it.
    folds_as: [loss]
    explains:
      - {symptoms: [failed-transfer], over: workload}
      - {symptoms: [failed-transfer], over: workload.server}
      - {symptoms: [loss, resends], over: workload.port}

  - name: shared black hole
    each: suspect
    where: [suspect.decided, "suspect.kind in ['nic', 'host']"]
    when: [suspect.largest_passing > 0]
    title: large packets do not get through, with any partner
    rank: 14
    severity: fault
    confidence: likely
    summary: >-
      The runs of {{ suspect.name }} with {{ suspect.partners }} stalled, though packets of {{ suspect.largest_passing }} bytes
      arrived. Those hosts did well with others, so the small MTU is on this host's own link.
    confirm: interfaces
    fix: {advice: "Give the switch port that it hangs on, and any bond, bridge or VLAN there, the MTU of its peers: at least 4200."}
    explains:
      - {symptoms: [failed-transfer], over: suspect.workloads}
      - {symptoms: [failed-transfer, loss, resends], over: suspect.nics}

  - name: large pings are lost
    each: workload
    where: [workload.lost == 1]
    when: [workload.answered_size < limit.roce_frame, workload.packet_size > 1500]
    unless: [workload.never_started, workload.hop_mtu > 0, workload.port.active_mtu + 80 <= workload.answered_size]
    at: workload.device
    title: a hop on the way from here has too small an MTU
    rank: 15
    severity: warning
    confidence: likely
    summary: >-
      Pings of {{ workload.answered_size }} bytes to {{ workload.target }} were answered, and those of {{ workload.packet_size }} were
      not. A hop on the way, or the other host, has a smaller MTU than this one.
    confirm: interfaces
    fix: {advice: "Give both hosts, and every switch port between them, an MTU of at least 4200. Or give both hosts 1500."}
    variants: [{when: ["workload.device.transfer_error != ''"], severity: fault}]
    explains: [{symptoms: [failed-transfer, loss], over: workload.device.workloads}]

  - name: interfaces differ
    each: port
    where: [port.on_host, port.namesake_mtu >= limit.roce_frame]
    when: [port.mtu < limit.roce_frame]
    # Where the RDMA device is known, its active MTU is judged instead.
    unless: [port.down, port.is_ipoib, port.device.rdma_ports_seen > 0]
    rank: 15
    severity: fault
    confidence: likely
    summary: >-
      A job failed, and {{ port.name }} has MTU {{ port.mtu }} here and {{ port.namesake_mtu }} on another host. If it carries
      RoCE, the two ends differ in active MTU.
    confirm: rdma-ports
    fix: {set: [{setting: mtu, to: "{{ port.namesake_mtu }}", was: "{{ port.mtu }}"}]}
    explains: [{symptoms: [failed-transfer], over: port.device.workloads}]

  - name: router
    each: workload
    when: [workload.hop_mtu < limit.roce_frame]
    unless: [workload.port.active_mtu + 80 <= workload.hop_mtu]
    at: workload.device
    severity: warning
    confidence: likely
    summary: A router on the way to {{ workload.target or 'the other end' }} reports a next hop with MTU {{ workload.hop_mtu }}.
    fix: {advice: Raise the MTU of the outgoing interface of the router that answered.}

  - name: oversize
    each: port
    when: [port.oversize_drops > 0]
    unless: [port.mtu >= limit.roce_frame, not port.in_fabric]
    severity: fault
    confidence: likely
    summary: "{{ port.name or 'This NIC' }} dropped {{ port.oversize_drops | count }} frames as too long for its MTU."
    confirm: interfaces
    fix: {set: [{setting: mtu, to: "{{ (port.jumbo_mtu or 9216) if port.on_switch else 9000 }}", was: "{{ port.mtu }}"}]}
    explains: *losses
    asks: [port.mtu]

  - name: netq
    each: check
    where: [check.test == 'mtu']
    when: [check.mtu < limit.roce_frame, check.mtu < check.peer_mtu]
    severity: warning
    confidence: likely
    summary: NetQ finds MTU {{ check.mtu }} on {{ check.interface }}, and {{ check.peer_mtu }} at {{ check.peer }} on the other end.
    confirm: interfaces
    fix: {set: [{setting: mtu, to: "{{ check.peer_mtu }}", was: "{{ check.mtu }}"}]}
cases:
  - name: one NIC stalls with every partner
    pattern: shared black hole
    facts: &shared {suspect.decided: true, suspect.kind: nic, suspect.largest_passing: 1024}
    expect: fires
  - {name: the runs do not say whose hop it is, pattern: shared black hole, facts: {<<: *shared, suspect.decided: false}, expect: silent}
  - name: small pings pass and large ones vanish
    pattern: large pings are lost
    transcript: |
      ops@n4:~$ ping -c 1 192.0.2.9
      PING 192.0.2.9 (192.0.2.9) 56(84) bytes of data.
      1 packets transmitted, 1 received, 0% packet loss, time 0ms
      ops@n4:~$ ping -c 1 -M do -s 4200 192.0.2.9
      PING 192.0.2.9 (192.0.2.9) 4200(4228) bytes of data.
      1 packets transmitted, 0 received, 100% packet loss, time 0ms
    expect: fires
  - name: a failed job, and one host was left at 1500
    pattern: interfaces differ
    transcript: |
      n4:71:98 [0] NCCL WARN NET/IB : Got completion from peer 192.0.2.9<40111> with error 12, opcode 0, len 0, vendor err 129
      ops@n4:~$ ip link show ens2
      4: ens2: <BROADCAST,UP,LOWER_UP> mtu 9000 qdisc mq state UP qlen 1000
      ops@n5:~$ ip link show ens2
      4: ens2: <BROADCAST,UP,LOWER_UP> mtu 1500 qdisc mq state UP qlen 1000
    expect: fires
  - name: a spine port at 1500
    facts: &small {port.on_switch: true, port.live: true, port.mtu: 1500, port.needed_mtu: 4176, port.oversize_drops: 4400}
    expect: fires
    confidence: confirmed
  - {name: a switch at 9216 and hosts at 9000, facts: {<<: *small, port.mtu: 9216}, expect: silent}
  - {name: everything at 1500, facts: {<<: *small, port.needed_mtu: 1104, port.oversize_drops: 0}, expect: silent}
  - {name: neither the hosts nor the neighbour were read, facts: {port.on_switch: true, port.live: true, port.mtu: 1500}, expect: unknown}
  - {name: only small packets arrive, pattern: black hole, facts: {workload.largest_passing: 1024, workload.path_mtu: 4096}, expect: fires}
  - {name: nothing stalled, pattern: black hole, facts: {workload.path_mtu: 4096}, expect: unknown}
