format: 1
id: benchmark-options-differ
title: the two ends of a benchmark were given different options
rank: 13
about: >-
  perftest needs the same test, sizes, MTU, queue pairs and duration at both ends. It checks few of them,
  so a difference shows as a hang, an access error or a figure that nobody can repeat.
false_positives:
  - The two outputs are from different runs.
patterns:
  - name: options
    each: workload
    when: [workload.options != workload.server.options]
    severity: warning
    confidence: likely
    summary: The client ran `{{ workload.options }}`, and the server on {{ workload.server.device.name }} ran `{{ workload.server.options }}`.
    fix: {advice: "Run it again with the same options at both ends, and `-m` given on both."}
    variants:
      - {when: [{any: ["workload.transfer_error != ''", "workload.server.transfer_error != ''"]}], severity: fault}
    explains:
      - {symptoms: [failed-transfer], over: workload}
      - {symptoms: [failed-transfer], over: workload.server}
cases:
  - name: all sizes at one end
    facts: {workload.options: ib_write_bw -a, workload.server.options: ib_write_bw, workload.transfer_error: remote access error}
    expect: fires
    severity: fault
  - {name: the same, facts: {workload.options: ib_write_bw -a, workload.server.options: ib_write_bw -a}, expect: silent}
  - {name: the server's command was not seen, facts: {workload.options: ib_write_bw -a}, expect: unknown}
