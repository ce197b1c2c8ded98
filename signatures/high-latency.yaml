format: 1
id: high-latency
title: small messages take far longer than the hardware needs
rank: 79
about: >-
  Two adapters a few switches apart exchange a small message in 1 to 5 microseconds. Much more means
  queues on the path, or a CPU that sleeps or is far from its adapter.
false_positives:
  - The path is long, at 5 microseconds a kilometre, or was loaded on purpose.
limits:
  latency:
    value: 20
    doc: A typical latency of more microseconds than this, for small messages, is high.
patterns:
  - name: typical
    each: workload
    where: ["workload.program == 'perftest'", workload.smallest_message <= 4096, not workload.is_software]
    when: [workload.latency > limit.latency]
    severity: warning
    confidence: possible
    summary: >-
      Messages of {{ workload.smallest_message | size }} typically took {{ workload.latency }} µs{% if workload.tail_latency %},
      and {{ workload.tail_latency }} µs at the 99th percentile{% endif %}.
    fix: {advice: "Run it again on an idle path, pinned to the adapter's NUMA node."}
    folds_as: [pause]
cases:
  - name: queues on the path
    facts: &run {workload.program: perftest, workload.smallest_message: 2, workload.is_software: false, workload.latency: 140}
    expect: fires
  - {name: one switch, facts: {<<: *run, workload.latency: 1.5}, expect: silent}
  - {name: Soft-RoCE, facts: {<<: *run, workload.is_software: true}, expect: silent}
  - {name: a bandwidth test, facts: {workload.program: perftest, workload.smallest_message: 2, workload.is_software: false}, expect: unknown}
