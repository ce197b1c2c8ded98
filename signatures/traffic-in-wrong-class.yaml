format: 1
id: traffic-in-wrong-class
title: DSCP or trust mismatch, so RoCE is outside its lossless class
rank: 19
about: >-
  Outside its class RDMA has no PFC, so it is dropped under load, often on another switch than the
  one at fault. The finding names the first device that gets it wrong: a sender that does not mark,
  or a switch or NIC that counts in one class what its neighbour sent in another. A lack of pause
  alone proves nothing.
verify: that under load RoCE's own priority counts the traffic, and priority 0 does not
false_positives:
  - Without the hosts' counters, heavy TCP in class 0 looks the same.
references: ["Linux kernel documentation, mlx5 ethtool counters"]
limits:
  misplaced:
    value: 0.25
    doc: More than this share of RDMA outside its class is misclassified.
patterns:
  - name: sender
    each: port
    where: [port.on_host, port.in_fabric]
    when: [port.misplaced_out > limit.misplaced, port.packets_out > limit.traffic]
    severity: fault
    confidence: confirmed
    summary: >-
      This NIC sent {{ port.misplaced_out | percent }} of its RDMA on priority {{ port.other_class_out }},
      where {{ port.priority }} is meant for it.
    confirm: nic-counters
    fix: &mark
      set: [{setting: tos, to: "{{ port.expected_tos }}", was: "{{ port.tos if port.forces_tos else 'off' }}"}]
      advice: >-
        Inbox drivers have no such file. There, or to leave running jobs alone, set it in the job:
        NCCL_IB_TC={{ port.expected_tos }} or UCX_IB_TRAFFIC_CLASS={{ port.expected_tos }}.
    variants:
      - &by_pcp
        when: [not port.trusts_dscp]
        adds: >-
          It classifies by PCP, which an untagged packet does not carry.
          {% if port.trust_implied %}That is inferred from its empty DSCP table: register QPTS (mlxreg,
          as root) would prove it.{% endif %}
        fix: {set: [{setting: trust, to: dscp, was: "{{ port.trust }}"}]}
      - when: [port.tos_priority != port.priority]
        adds: It forces ToS {{ port.tos }}, which is DSCP {{ port.tos // 4 }} and so priority {{ port.tos_priority }}.
      - when: [not port.forces_tos]
        adds: It forces no ToS, and the job sets none that leads there.
    explains: &downstream
      - {symptoms: [wrong-class, loss, lossy-drops], over: port.reach}
    rules_out:
      - id: single-leaf-inconsistency
        when: [port.peer.trusts_dscp]
        because: its switch port does trust DSCP
    supported_by: [port.peer.other_packets_in > limit.traffic]

  - name: switch
    each: port
    where: [port.on_switch, port.live]
    when: [port.reclassified > limit.misplaced, port.peer.class_packets_out > limit.traffic]
    severity: fault
    confidence: possible
    summary: >-
      {{ port.peer.label }} sent {{ port.peer.class_packets_out | count }} packets in the RoCE class, and
      {{ port.name }} counted {{ port.reclassified | percent }} of them in another.
    confirm: port-qos
    verify: trust in DSCP, and RoCE's DSCP on the lossless priority
    fix: {advice: Compare the trust and the DSCP map at the two ends of this link.}
    variants:
      - when: [{any: [not port.trusts_dscp, port.dscp_priority != port.priority]}, port.mapping_overridden]
        confidence: confirmed
        adds: A profile on this port classifies differently from the switch.
        fix: {set: [{setting: port-mapping-profile, was: "{{ port.mapping_profile }}"}]}
      - when: [not port.trusts_dscp]
        at: port.device
        confidence: confirmed
        adds: The switch trusts {{ port.trust }} only, so it ignores DSCP.
        fix: {set: [{setting: trust, to: "pcp,dscp", was: "{{ port.trust }}"}]}
      - when: [port.dscp_priority != port.priority]
        at: port.device
        confidence: confirmed
        adds: The switch maps DSCP {{ fabric.dscp }} to priority {{ port.dscp_priority }}.
        fix: {set: [{setting: roce-priority, to: "{{ port.priority }}", was: "{{ port.dscp_priority }}"}]}
      - when: [port.trusts_dscp, port.peer.on_host]
        at: port.peer
        confidence: likely
        adds: The switch trusts DSCP, so the NIC picks its queue one way and marks its packets another.
        fix: {set: [{setting: tos, to: "{{ port.expected_tos }}", was: "{{ port.peer.tos }}"}]}
    explains: *downstream

  # Such a switch does not count by class what it receives, so its settings must show the fault.
  - name: map
    each: port
    where: [port.device.qos_by_port, port.live]
    when: [{any: [not port.trusts_dscp, port.dscp_priority != port.priority]}, port.pfc_on]
    unless:
      - all: [port.device.class_packets > 100 * limit.traffic, not port.mapping_overridden]
      - port.packets_in <= limit.traffic
      - all: [port.peer.on_host, port.peer.tos // 4 != fabric.dscp, port.trusts_dscp]
    at: port.device
    severity: warning
    confidence: possible
    summary: >-
      {% if port.trusts_dscp %}{{ port.name }} maps DSCP {{ fabric.dscp }} to class {{ port.dscp_priority }}{% else %}
      {{ port.name }} does not classify by DSCP{% endif %}, and the lossless class is {{ port.class }}. RoCE that
      is marked with DSCP {{ fabric.dscp }}, as NIC vendors advise, runs with no PFC and no ECN.
    confirm: port-qos
    verify: RoCE's DSCP in the lossless class
    fix:
      set:
        - {setting: roce-priority, to: "{{ port.priority }}", was: "{{ port.dscp_priority }}", when: [port.trusts_dscp]}
        - {setting: trust, to: dscp, was: "{{ port.trust }}", when: [not port.trusts_dscp]}
    variants:
      - when: [port.mapping_overridden, port.packets_in > limit.traffic]
        at: port
        severity: fault
        confidence: likely
        adds: The switch's other ports classify it rightly.
        fix: {set: [{setting: port-mapping-profile}]}
      - when: [port.peer.class_packets_out > 100 * limit.traffic, port.device.class_packets <= limit.traffic]
        severity: fault
        confidence: confirmed
        adds: "{{ port.peer.label }} sent {{ port.peer.class_packets_out | count }} packets in the RoCE class, which is idle here."
      - when: [port.peer.tos // 4 == fabric.dscp]
        severity: fault
        confidence: confirmed
        adds: "{{ port.peer.label }} marks its RDMA so."
      - when: [port.other_packets_out > 100 * limit.traffic, port.device.class_packets <= 100 * limit.traffic]
        severity: fault
        confidence: likely
        adds: It sent {{ port.other_packets_out | count }} packets in class {{ port.other_class_out }}, while the lossless class is idle.
    explains: *downstream
    asks: [port.device.class_packets]

  - name: receiver
    each: port
    where: [port.on_host, port.in_fabric]
    when: [port.misplaced_in > limit.misplaced, port.packets_in > limit.traffic]
    # Then the switch already had it in the wrong class.
    unless: [port.reclassified < limit.misplaced]
    rank: 42
    severity: fault
    confidence: possible
    summary: >-
      This NIC received {{ port.misplaced_in | percent }} of its RDMA on priority {{ port.other_class_in }},
      where {{ port.priority }} is meant for it.
    confirm: nic-counters
    fix:
      advice: >-
        Check that this NIC trusts DSCP. If it does, the sender or a switch on the way is not
        marking: ToS {{ port.expected_tos }} is expected.
    variants:
      - {<<: *by_pcp, confidence: confirmed}
      - when: [port.reclassified > limit.misplaced]
        confidence: likely
        adds: Its switch port sent them in the RoCE class, so the NIC's own trust or DSCP map differs.
    folds_as: [wrong-class]
    explains: [{symptoms: [loss], over: port.reach}, {symptoms: [drops], over: port}]
    asks: [port.trust]

  - name: forced ToS
    each: port
    where: [port.on_host, port.in_fabric]
    when: [port.tos_priority != port.priority, port.meant_lossless]
    unless:
      - all: [port.packets_out > limit.traffic, port.misplaced_out < limit.misplaced]
      # The NIC marks as the fabric means it to, so it is the switch's map that is wrong.
      - all: [port.peer.device.qos_by_port, port.tos // 4 == fabric.dscp]
    severity: fault
    confidence: likely
    summary: >-
      This NIC forces ToS {{ port.tos }}, which is DSCP {{ port.tos // 4 }} and so priority
      {{ port.tos_priority }}. The lossless priority is {{ port.priority }}.
    confirm: nic-counters
    fix: *mark
    explains: *downstream

  - name: job
    each: binding
    where: [binding.port.in_fabric, "binding.workload.program != 'tcpdump'"]
    when: [binding.priority != binding.port.priority, binding.port.meant_lossless]
    # A forced ToS overrides the job's, and counters outrank both.
    unless:
      - binding.port.forces_tos
      - all: [binding.port.packets_out > limit.traffic, binding.port.misplaced_out < limit.misplaced]
    severity: fault
    confidence: likely
    summary: >-
      {{ 'The job' if binding.workload.program == 'job' else binding.workload.program }} asks for ToS {{ binding.workload.tos }}, which is
      DSCP {{ binding.workload.dscp }} and so priority {{ binding.priority }}. The lossless priority is {{ binding.port.priority }}.
    confirm: nic-counters
    fix:
      set:
        - setting: job-variable
          to: "{{ binding.port.expected_tos }}"
          was: "{{ binding.workload.tos }}"
          with: {variable: "{{ binding.workload.tos_variable }}"}
          when: ["binding.workload.program == 'job'"]
      advice: "The setting is the whole ToS byte, not the DSCP: {{ binding.port.expected_tos }} here."
    explains: [{symptoms: [wrong-class, loss, lossy-drops], over: binding.port.reach}]

  - name: DSCP given as ToS
    each: workload
    where: ["workload.program != 'tcpdump'"]
    when: [workload.tos > 3, workload.dscp < 8]
    unless: [workload.port.meant_lossless, workload.port.forces_tos, workload.port.is_infiniband]
    at: workload.device
    severity: warning
    confidence: possible
    summary: >-
      {{ workload.tos_variable }} is {{ workload.tos }}, which is DSCP {{ workload.dscp }} and so priority 0. It takes
      the whole ToS byte: DSCP {{ workload.tos }} would be {{ workload.tos * 4 + 2 }}.
    confirm: port-pfc

  - name: capture
    each: workload
    where: ["workload.program == 'tcpdump'"]
    when: [{any: [workload.dscp == 0, {all: [workload.port.meant_lossless, workload.dscp // 8 != workload.port.priority]}]}]
    unless: [workload.port.priority == 0, not workload.port.trusts_dscp]
    at: workload.sender
    severity: warning
    confidence: possible
    summary: >-
      RoCE packets from {{ workload.source }} were captured with DSCP {{ workload.dscp }}{% if workload.dscp == 0 %}, so a switch
      that trusts DSCP carries them in its lossy class{% else %}, which does not lead to priority {{ workload.port.priority }}{% endif %}.
    confirm: traffic-class
    verify: RoCE's ToS, unless the job sets its own
    fix: {advice: "Mark them at the sender, with NCCL_IB_TC or `--tclass` set to {{ fabric.dscp * 4 + 2 }}. If it does, a switch on the way rewrites the DSCP."}
    variants:
      - {when: [workload.port.meant_lossless], confidence: likely}

  # A switch cannot tell RDMA from TCP, so without the hosts this is a guess.
  - name: unread sender
    each: port
    where: [port.on_switch, port.live, port.peer.on_host]
    when:
      - port.other_packets_in > 100 * limit.traffic
      - port.other_packets_in > 10 * port.packets_in
      - any: [fabric.other_class_drops > limit.traffic, fabric.misplaced > limit.misplaced]
      - port.trusts_dscp
    unless: [port.peer.misplaced_out >= 0, port.peer.cnp_priority_packets >= 0, port.marks > limit.traffic]
    at: port.peer
    rank: 41
    severity: warning
    confidence: possible
    summary: >-
      {{ port.label }} received {{ port.other_packets_in | count }} packets from this host outside the
      RoCE class and {{ port.packets_in | count }} inside it. They are unmarked RDMA, or else TCP.
    confirm: nic-counters
    fix: {set: [{setting: tos, to: "{{ port.expected_tos }}"}]}
    variants:
      - {when: [{any: [fabric.misplaced > limit.misplaced, fabric.class_packets < limit.traffic]}], severity: fault}
    explains: *downstream
    asks: [port.peer.misplaced_out]

  - name: class 0 drops
    each: port
    where: [port.on_switch]
    when:
      - port.other_drops > limit.traffic
      - port.other_packets_out > 10 * port.class_packets_out
      - fabric.class_packets < limit.traffic
    unless: [not port.roce_enabled, port.peer.misplaced_in >= 0]
    rank: 88
    severity: warning
    confidence: possible
    summary: >-
      {{ port.name }} sent {{ port.other_packets_out | count }} packets in class {{ port.other_class_out }}
      and dropped {{ port.other_drops | count }}, while the RoCE class is idle. If that is RDMA, its
      senders do not mark it, or a switch does not trust their marks.
    confirm: class-counters
    fix: {advice: "Read the senders' counters by priority. RDMA should carry ToS {{ port.expected_tos }}."}
    variants:
      - when: [not port.trusts_dscp]
        at: port.device
        severity: fault
        confidence: likely
        adds: This switch trusts {{ port.trust }} only, so it ignores DSCP.
        fix: {set: [{setting: trust, to: "pcp,dscp", was: "{{ port.trust }}"}]}
    folds_as: [lossy-drops]
    asks: [port.peer.misplaced_in]

  - name: one reading
    each: port
    where: [port.on_switch]
    when:
      - port.other_drops_ever > limit.traffic
      - port.other_packets_out_ever > 1000 * port.class_packets_out_ever
    unless: [not port.roce_enabled, port.peer.misplaced_in >= 0]
    rank: 89
    severity: warning
    confidence: possible
    summary: >-
      Since its counters were cleared, {{ port.name }} has sent {{ port.other_packets_out_ever | count }} packets outside
      the RoCE class, with discards, and only {{ port.class_packets_out_ever | count }} in class {{ port.class }}. If that
      volume is RDMA, its senders set no DSCP, or a switch does not trust it. One reading cannot say when.
    confirm: class-counters
    fix: {advice: "Read the senders' counters by priority. RDMA should carry ToS {{ port.expected_tos }}."}
    asks: [port.other_drops, port.trusts_dscp]
cases:
  - name: a stock map under hosts that mark DSCP 26
    pattern: map
    facts: &stock {port.device.qos_by_port: true, port.live: true, port.trusts_dscp: true, port.dscp_priority: 1, port.priority: 3, port.pfc_on: true, fabric.dscp: 26}
    expect: fires
    severity: warning
  - {name: traffic in the class that it maps to, pattern: map, facts: {<<: *stock, port.other_packets_out: 90000000, port.device.class_packets: 0}, expect: fires, severity: fault}
  - {name: hosts that mark as the stock map wants, pattern: map, facts: {<<: *stock, port.device.class_packets: 90000000, port.mapping_overridden: false}, expect: silent}
  - name: totals that lie in class 0
    pattern: one reading
    facts: &totals {port.on_switch: true, port.other_drops_ever: 70000, port.other_packets_out_ever: 8000000000, port.class_packets_out_ever: 900}
    expect: fires
    severity: warning
  - {name: totals in both classes, pattern: one reading, facts: {<<: *totals, port.class_packets_out_ever: 700000000}, expect: silent}
  - name: a job's ToS outside the class
    pattern: job
    facts: &job {binding.port.in_fabric: true, binding.workload.program: job, binding.priority: 0, binding.port.priority: 3, binding.port.meant_lossless: true}
    expect: fires
  - {name: the NIC overrides the job, pattern: job, facts: {<<: *job, binding.port.forces_tos: true}, expect: silent}
  - {name: unmarked packets, pattern: capture, facts: {workload.program: tcpdump, workload.dscp: 0}, expect: fires, severity: warning}
  - name: a sender on priority 0
    facts: &sender {port.on_host: true, port.in_fabric: true, port.misplaced_out: 1, port.packets_out: 5000000}
    expect: fires
    confidence: confirmed
  - {name: a sender in its class, facts: {<<: *sender, port.misplaced_out: 0}, expect: silent}
  - {name: a few packets prove nothing, facts: {<<: *sender, port.packets_out: 40}, expect: silent}
  - name: counters by priority were filtered out
    facts: {port.on_host: true, port.in_fabric: true, port.packets_out: 5000000}
    expect: unknown
  - name: a receiver is not blamed for what its switch sent
    pattern: receiver
    facts: {<<: *sender, port.misplaced_in: 1, port.packets_in: 5000000, port.reclassified: 0}
    expect: silent
