format: 1
id: wred-drops
title: WRED drops RoCE packets that ECN should mark
rank: 15
about: >-
  RED is off by default. Where it is on, it drops the packets that are not ECN-capable, and all of
  them if ECN is off. It does not mean that a threshold was merely crossed.
verify: that under the same load wred-discards stands still
references: ["NVIDIA Cumulus Linux User Guide, Quality of Service"]
patterns:
  - name: port
    each: port
    where: [port.on_switch]
    when: [port.wred_drops > 0]
    severity: fault
    confidence: confirmed
    summary: WRED on {{ port.name }} dropped {{ port.wred_drops | count }} packets of class {{ port.class }} in the window.
    confirm: class-counters
    fix:
      set:
        - {setting: red, to: "off", was: "on"}
        - {setting: ecn, to: "on", was: "off", when: [not port.ecn_on]}
      advice: >-
        If ECN was on, these packets lack the ECT bits. Check that congestion control is on in the
        senders' NICs (ecn/roce_rp/enable), and look for a hop or a tunnel that rewrites the ECN bits.
    variants:
      - when: [port.ecn_overridden]
        adds: A profile on this port sets its congestion control.
        fix: {set: [{setting: port-ecn-profile, was: "{{ port.ecn_profile }}"}]}
    explains: [{symptoms: [loss], over: port.reach}, {symptoms: [drops], over: port}]
    supported_by: [port.red_on, port.drop_events > 0]

  # NX-OS counts WRED's drops and tail drops as one.
  - name: not counted apart
    each: port
    where: [port.on_switch]
    when: [port.drops_out > 0, port.red_on, not port.ecn_on]
    unless: [port.wred_drops >= 0, port.watchdog_events > 0]
    severity: fault
    confidence: likely
    summary: >-
      {{ port.name }} dropped {{ port.drops_out | count }} packets of class {{ port.class }} on the way out, and that
      class has WRED with no ECN.
    confirm: class-counters
    verify: that under the same load the drops stand still
    fix: {set: [{setting: ecn, to: "on", was: "off"}]}
    variants: [{when: [port.ecn_overridden], fix: {set: [{setting: port-ecn-profile, was: "{{ port.ecn_profile }}"}]}}]
    explains: [{symptoms: [loss], over: port.reach}, {symptoms: [drops], over: port}]
cases:
  - name: drops behind WRED with no ECN
    pattern: not counted apart
    facts: &wred {port.on_switch: true, port.drops_out: 800, port.red_on: true, port.ecn_on: false}
    expect: fires
  - {name: WRED that marks, pattern: not counted apart, facts: {<<: *wred, port.ecn_on: true}, expect: silent}
  - {name: drops in the window, facts: {port.on_switch: true, port.wred_drops: 800}, expect: fires}
  - {name: none in the window, facts: {port.on_switch: true, port.wred_drops: 0}, expect: silent}
  - {name: the queues were not read twice, facts: {port.on_switch: true}, expect: unknown}
