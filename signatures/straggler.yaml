format: 1
id: straggler
title: the slow or failed runs all have it in common
rank: 70
about: >-
  When one host dies, hangs or loses its link, every host that talks to it logs an error, and it may log
  none. The peer that all those errors share is where to look. The hosts that report are its victims.
  Likewise, of runs over different sets of hosts, from `mesh` or from pasted perftest and nccl-tests, it names
  the fewest hosts, NICs or switches that account for the bad ones. Good runs clear the partners. Where the
  runs do not decide, it is a warning that says which to run next.
false_positives:
  - That peer is the job's root or its only server, which every host talks to.
  - Pasted runs were made under different loads, or between hosts that differ by design and were not read.
limits:
  slow_share:
    value: 0.85
    doc: A part whose slow runs get this share of the usual rate, or more, is let be. Above 0.85 no run counts as slow.
patterns:
  - name: shared peer
    title: the other hosts' errors all name one peer
    each: workload
    when: ["workload.shared_peer != ''"]
    unless: [workload.bootstrap_failed, workload.never_started, workload.failure_is_traced]
    at: workload.shared_peer_host
    severity: fault
    confidence: likely
    summary: The errors of {{ workload.shared_peer_hosts }} hosts all name {{ workload.shared_peer }}. Look there, and not at the hosts that report it.
    fix:
      advice: >-
        On {{ workload.shared_peer }}, find the job's first error, then read `dmesg` for a GPU fault, the
        out-of-memory killer or a link that went down. If it stayed up, read the switch port that it hangs on.
    explains: [{symptoms: [failed-transfer], over: workload.accusers}]

  - name: slow runs
    each: suspect
    where: [suspect.decided]
    when: [suspect.share < limit.slow_share]
    unless: [suspect.failed_runs > 0, suspect.out_of_sequence > limit.sequence_errors]
    title: the slow runs all have it in common
    severity: fault
    confidence: likely
    summary: >-
      {{ suspect.bad_runs }} of {{ suspect.bad_runs + suspect.good_runs }} runs {{ {'sending': 'from', 'receiving': 'to', 'both': 'through'}[suspect.direction] }}
      {{ suspect.name }} were slow, at about {{ suspect.bandwidth | gbps }}, or {{ suspect.share | percent }} of the usual rate.
      The hosts that it ran with ({{ suspect.partners }}) are not the cause.
    fix: {advice: "Check this NIC's PCIe link and link speed, then its cable and the switch port that it hangs on."}
    variants: &parts
      - when: ["suspect.kind in ['leaf', 'uplinks']", suspect.largest_passing > 0]
        adds: Packets of {{ suspect.largest_passing }} bytes got through and larger ones did not, so an MTU is too small there.
        fix: {advice: "Compare the MTU of this switch's ports, and of the ports at the other ends of its uplinks, with their peers'."}
      - when: ["suspect.kind == 'uplinks'"]
        fix: {advice: "Compare this leaf's uplinks with another leaf's: how many are up, their speeds, and the errors and drops at both ends."}
      - when: ["suspect.kind == 'leaf'"]
        fix: {advice: "Compare this switch's RoCE settings and buffers with another leaf's, and read its drops and pause."}
      - when: ["suspect.kind == 'host'"]
        fix: {advice: "Look at what this host's NICs share: its PCIe switches, IOMMU and ACS settings, CPU power state, and for a collective its GPUs."}
    folds_as: [slow-benchmark]
    explains: &partners
      - {symptoms: [slow-benchmark, failed-transfer], over: suspect.workloads}
      - {symptoms: [slow-benchmark, failed-transfer, loss, resends], over: suspect.nics}

  - name: failed runs
    each: suspect
    where: [suspect.decided]
    when: [suspect.failed_runs > 0]
    title: the failed runs all have it in common
    severity: fault
    confidence: likely
    summary: >-
      {{ suspect.failed_runs }} of {{ suspect.bad_runs + suspect.good_runs }} runs {{ {'sending': 'from', 'receiving': 'to', 'both': 'through'}[suspect.direction] }}
      {{ suspect.name }} failed{% if suspect.slow_runs %}, and {{ suspect.slow_runs }} more ran slowly{% endif %}.
      The hosts that it ran with ({{ suspect.partners }}) are not the cause.
    fix: {advice: "Check this NIC's address, GID and route, then its cable and the MTU, VLAN and errors of the switch port that it hangs on."}
    variants: *parts
    folds_as: [failed-transfer]
    explains: *partners

  - name: lossy runs
    each: suspect
    where: [suspect.decided]
    when: [suspect.out_of_sequence > limit.sequence_errors]
    unless:
      - suspect.failed_runs > 0
      - all: [suspect.slow_runs == 0, {any: [suspect.port.sequence_error_share < limit.sequence_share, fabric.trimmed > 0]}]
    title: the runs that lose packets all have it in common
    severity: fault
    confidence: likely
    summary: >-
      In {{ suspect.bad_runs }} of {{ suspect.bad_runs + suspect.good_runs }} runs {{ {'sending': 'from', 'receiving': 'to', 'both': 'through'}[suspect.direction] }}
      {{ suspect.name }}, {{ suspect.out_of_sequence | count }} packets arrived out of sequence{% if suspect.share %}, and the rate fell to
      {{ suspect.share | percent }} of the usual{% endif %}. The hosts that it ran with ({{ suspect.partners }}) are not the cause.
    fix: {advice: "Read the errors and drops of this NIC and of the switch port that it hangs on, twice, under load. Reseat or swap the cable."}
    variants: *parts
    folds_as: [slow-benchmark]
    explains: *partners

  - name: undecided
    each: suspect
    where: [not suspect.decided, suspect.bad_runs > 0]
    when: [{any: [suspect.share < limit.slow_share, suspect.failed_runs > 0]}]
    title: the bad runs may have it in common, and more runs would tell
    rank: 83
    severity: warning
    confidence: possible
    summary: >-
      {{ suspect.bad_runs }} slow or failed run{{ '' if suspect.bad_runs == 1 else 's' }} may be down to
      {% if suspect.candidate_count > 1 %}any one of {% endif %}{{ suspect.candidates }}. The runs so far do not decide.
    fix: {advice: "Change nothing yet. Run next: {{ suspect.next_runs }}."}
    folds_as: [slow-benchmark, failed-transfer]
cases:
  - name: a NIC at half the usual rate
    pattern: slow runs
    facts: &half {suspect.decided: true, suspect.bad_runs: 2, suspect.share: 0.5, suspect.failed_runs: 0}
    expect: fires
    severity: fault
  - {name: one slow pair, pattern: slow runs, facts: {<<: *half, suspect.decided: false}, expect: silent}
  - {name: one slow pair asks for more, pattern: undecided, facts: {<<: *half, suspect.decided: false}, expect: fires, severity: warning}
  - {name: runs that fail, pattern: failed runs, facts: {suspect.decided: true, suspect.failed_runs: 4}, expect: fires}
  - {name: loss at full rate, pattern: lossy runs, facts: &lossy {suspect.decided: true, suspect.out_of_sequence: 900, suspect.slow_runs: 0}, expect: fires}
  - {name: trimming, pattern: lossy runs, facts: {<<: *lossy, fabric.trimmed: 900}, expect: silent}
  - {name: no counters were read, pattern: lossy runs, facts: {suspect.decided: true}, expect: unknown}
  - name: two hosts lose a third
    transcript: |
      n4:71:98 [0] NCCL WARN NET/IB : Got completion from peer 192.0.2.9<40112> with error 12, opcode 0, len 0, vendor err 129
      n5:72:99 [0] NCCL WARN NET/IB : Got completion from peer 192.0.2.9<40113> with error 12, opcode 0, len 0, vendor err 129
    expect: fires
  - name: two hosts lose each other
    transcript: |
      n4:71:98 [0] NCCL WARN NET/IB : Got completion from peer 192.0.2.5<40112> with error 12, opcode 0, len 0, vendor err 129
      n5:72:99 [0] NCCL WARN NET/IB : Got completion from peer 192.0.2.4<40113> with error 12, opcode 0, len 0, vendor err 129
    expect: unknown
  - name: a launcher repeats one host's error
    transcript: |
      n4:71:98 [0] NCCL WARN NET/IB : Got completion from peer 192.0.2.9<40112> with error 12, opcode 0, len 0, vendor err 129
      Last error:
      NET/IB : Got completion from peer 192.0.2.9<40112> with error 12, opcode 0, len 0, vendor err 129
    expect: unknown
  - {name: nobody reaches the root, pattern: shared peer, facts: {workload.shared_peer: 192.0.2.9, workload.bootstrap_failed: true}, expect: silent}
