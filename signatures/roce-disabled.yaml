format: 1
id: roce-disabled
title: RoCE is not enabled
rank: 5
about: >-
  A switch with no RoCE mode carries RDMA in its lossy default class, where it drops under load. An
  adapter whose firmware forbids RoCE carries none.
false_positives:
  - The switch is not part of the RoCE fabric.
  - PFC and ECN were set by hand, and those settings were not read.
references: ["NVIDIA Cumulus Linux User Guide, RDMA over Converged Ethernet"]
patterns:
  - name: switch
    each: device
    where: [device.is_switch]
    when: [not device.roce_enabled]
    unless: [device.has_lossless_class]
    severity: fault
    confidence: confirmed
    summary: >-
      {{ device.name }} has no RoCE configuration, so it carries RDMA in its lossy default class,
      with no PFC.
    confirm: roce-config
    fix: {set: [{setting: roce-enabled, to: "{{ device.usual_mode }}"}]}
    explains:
      - {symptoms: [pfc-disagreement, drops, lossy-drops], over: device.link_ends}
      - {symptoms: [loss, wrong-class], over: device.reach}
    supported_by: [device.failed_checks > 0, device.config_events > 0]

  - name: adapter
    each: port
    where: [port.on_host]
    when: [not port.roce_enabled]
    severity: fault
    confidence: likely
    summary: The firmware of this adapter is set to forbid RoCE.
    fix: &firmware
      set: [{setting: roce-enabled}]
      advice: It takes effect when the host is power-cycled.

  - name: host
    each: device
    where: [not device.is_switch]
    when: [not device.roce_enabled]
    severity: fault
    confidence: likely
    summary: The firmware of an adapter in {{ device.name }} is set to forbid RoCE.
    fix: *firmware
cases:
  - name: a switch with no mode
    facts: {device.is_switch: true, device.roce_enabled: false}
    expect: fires
  - name: PFC and ECN set by hand
    facts: {device.is_switch: true, device.roce_enabled: false, device.has_lossless_class: true}
    expect: silent
  - name: the configuration was not read
    facts: {device.is_switch: true}
    expect: unknown
