format: 1
id: below-line-rate
title: a benchmark between two hosts falls short of line rate
rank: 77
about: >-
  One sender with large messages should fill its link: headers leave 98% at an MTU of 4096 and 92.6% at
  1024. perftest's MB are MiB. Runs that share a receiver, are rate-limited or use small messages are not
  judged. A full-rate run from the same adapter to another peer clears this host. In a mesh, this judges
  a rail that is slow as a whole, and `straggler` judges the runs that fall behind the rest.
false_positives:
  - Other traffic shared the path.
  - The other end has a slower link, and was not read.
limits:
  line_rate:
    value: 0.9
    doc: A control run that reaches a smaller share of its link than this is slow.
  large_message:
    value: 32768
    doc: Messages smaller than this are bound by message rate, and say nothing of the link.
  pcie_ceiling:
    value: 0.8
    doc: A run that reaches this share of its adapter's whole PCIe link can go no faster.
patterns:
  - name: control
    each: workload
    where: [workload.message_size >= limit.large_message, workload.senders == 1]
    when: [workload.bandwidth > 0, workload.share_of_line < limit.line_rate]
    unless: [workload.rate_limited, workload.rail_share_of_line >= limit.line_rate]
    severity: fault
    confidence: likely
    summary: >-
      {{ workload.program }}{% if workload.target %} to {{ workload.target }}{% endif %} reached
      {{ workload.bandwidth | gbps }}, which is {{ workload.share_of_line | percent }} of {{ workload.line_rate | gbps }}.
    confirm: pcie
    fix:
      advice: >-
        Check PCIe and NUMA at both ends, then run it between two hosts on one leaf, and with `-q 4`.
    variants:
      - when:
          - workload.port.pcie_rate >= workload.port.pcie_max_rate
          - workload.share_of_line * workload.port.speed >= workload.port.pcie_rate * limit.pcie_ceiling
        severity: info
        adds: That is all that the adapter's PCIe link of {{ workload.port.pcie_rate | gbps }} carries, and the link is at its maximum.
        fix: {advice: "Nothing is wrong. If the port has a second PCIe function, run on both at once to fill it."}
      - when: [workload.control_share >= limit.line_rate, workload.crosses_leaves, not workload.control_crosses_leaves]
        severity: warning
        adds: >-
          On its own leaf, to {{ workload.control_target }}, it reached {{ workload.control_share | percent }}. That
          clears this host, and points at the links between the leaves or at the far host.
        fix: &between {advice: "Read the switches between the two hosts while it runs, with `--between`."}
      - when: [workload.control_share >= limit.line_rate]
        severity: warning
        adds: >-
          To {{ workload.control_target }} it reached {{ workload.control_share | percent }}. That clears this host,
          and points at the path or at the far host.
        fix: *between
      - when: [workload.port.pcie_rate * limit.pcie_efficiency < workload.line_rate]
        adds: The adapter's PCIe link carries only {{ workload.port.pcie_rate | gbps }}.
        fix: {advice: The adapter needs a faster PCIe link to fill its port.}
    folds_as: [slow-benchmark, pause, loss]
    asks: [workload.port.pcie_below_maximum, workload.port.numa_node]
cases:
  - name: 41 of 100
    facts: &slow {workload.message_size: 65536, workload.senders: 1, workload.bandwidth: 41, workload.share_of_line: 0.41}
    expect: fires
    severity: fault
  - {name: an MTU of 1024 at its ceiling, facts: {<<: *slow, workload.share_of_line: 0.92}, expect: silent}
  - name: half of a port, at its PCIe ceiling
    facts: {<<: *slow, workload.share_of_line: 0.55, workload.port.speed: 200, workload.port.pcie_rate: 126, workload.port.pcie_max_rate: 126}
    expect: fires
    severity: info
  - {name: one run of a mesh that is quick, facts: {<<: *slow, workload.rail_share_of_line: 0.96}, expect: silent}
  - {name: an incast, facts: {<<: *slow, workload.senders: 3}, expect: silent}
  - {name: small messages, facts: {<<: *slow, workload.message_size: 512}, expect: silent}
  - {name: a clean control clears the host, facts: {<<: *slow, workload.control_share: 0.97}, expect: fires, severity: warning}
  - {name: the link's speed was not read, facts: {workload.message_size: 65536, workload.senders: 1, workload.bandwidth: 41}, expect: unknown}
