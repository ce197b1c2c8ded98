format: 1
id: single-leaf-inconsistency
title: this switch's RoCE QoS settings differ from its peers'
rank: 40
about: >-
  Each switch is compared, setting by setting, with the switches of its role, and each port with its
  own switch. Roles come from the cabling. In a tie, the side that departs from the mode's defaults
  is named. A different mode brings other differences with it, and only the mode is reported. This
  needs no NetQ; NetQ's failures stand in for a switch that was not compared.
false_positives:
  - The switch was tuned differently on purpose.
  - With no LLDP, a spine may be compared with leaves.
references: ["NVIDIA NetQ User Guide, Validation Checks"]
limits:
  role_tuning:
    value: 10
    doc: Switches of unknown role may differ by up to this factor in a threshold or a pool.
patterns:
  - name: switch
    each: setting
    where: [setting.scope == 'switch', setting.name != 'roce-mode']
    when: &differs [setting.value != setting.expected]
    # A symptom outranks a majority, and so does a threshold that is wrong anywhere.
    unless:
      - all: [setting.is_default, setting.peers_suffer]
      - all:
          - any: [setting.name == 'ecn-min', setting.name == 'ecn-max']
          - setting.device.peers_ecn_min > limit.deep_ecn
    severity: fault
    confidence: likely
    summary: &against_peers >-
      {% set is_size = setting.name in ['ecn-min', 'ecn-max'] %}
      On {{ setting.device.name }}, the {{ setting.label }} is
      {{ setting.value | size if is_size else setting.value }}. It is
      {{ setting.expected | size if is_size else setting.expected }} for {{ setting.agreeing }} other
      switch{{ 'es' if setting.agreeing > 1 else '' }}{{ ' of its role' if setting.basis == 'role' else '' }}{{
      ', which is the default' if setting.basis == 'defaults' else '' }}.
      {% if setting.others %}Also different: {{ setting.others }}.{% endif %}
    confirm: roce-config
    fix: &as_peers
      set: [{setting: "{{ setting.name }}", to: "{{ setting.expected }}", was: "{{ setting.value }}"}]
    variants: &by_basis
      - when: [setting.basis == 'undecided']
        severity: warning
        confidence: possible
        adds: There is no majority, and neither value is the default.
        fix: {advice: "Decide which value is meant, and give it to every switch of this role."}
      - when: [not setting.role_known, setting.tuned_by < limit.role_tuning]
        severity: warning
        confidence: possible
        adds: Its role is not known, and a spine may differ from a leaf on purpose.
      - when: [setting.basis == 'role', not setting.is_default]
        confidence: confirmed
    explains: [{symptoms: [congestion], over: setting.device.ports}]
    supported_by: &netq [setting.device.failed_checks > 0, setting.device.config_events > 0]
    asks: [setting.device.ports_listed]

  - name: mode
    each: setting
    where: [setting.scope == 'switch', setting.name == 'roce-mode']
    when: *differs
    rank: 8
    severity: fault
    confidence: likely
    summary: *against_peers
    confirm: roce-config
    fix: *as_peers
    variants: *by_basis
    explains:
      - {symptoms: [pfc-disagreement], over: setting.device.link_ends}
      - {symptoms: [drops], over: setting.device.lossy_ports}
      - {symptoms: [loss], over: setting.device.lossy_ports.reach}
    supported_by: *netq

  - name: port
    each: setting
    where: [setting.scope == 'port']
    when: *differs
    severity: fault
    confidence: confirmed
    summary: >-
      {% set is_size = setting.name in ['ecn-min', 'ecn-max'] %}
      On {{ setting.port.name }}, the {{ setting.label }} is
      {{ setting.value | size if is_size else setting.value }}. It is
      {{ setting.expected | size if is_size else setting.expected }} for
      {{ 'most ports of the switch' if setting.device.qos_by_port else 'the switch as a whole' }}.
      {% if setting.others %}Also different: {{ setting.others }}.{% endif %}
    confirm: port-qos
    fix:
      set:
        - setting: "port-{{ 'scheduler' if 'scheduler' in setting.name else setting.profile_kind }}-profile"
          was: "{{ 'unknown' if 'scheduler' in setting.name else setting.profile }}"
    variants:
      - when: [setting.port.lacks_qos, not setting.port.peer.pfc_on]
        severity: warning
        confidence: possible
        adds: &bare It has neither PFC nor ECN, so it may not be meant for RoCE.
      - {when: [setting.port.lacks_qos, not setting.port.linked], severity: warning, confidence: possible, adds: *bare}
      - when: [setting.port.packets == 0, fabric.roce_packets > limit.traffic]
        severity: warning
        confidence: likely
        adds: It carried no RoCE in the window, so this may be meant.
      - when: [setting.is_default]
        severity: warning
        confidence: possible
        adds: The port has the default, so it may be the switch that is wrong.
    explains: [{symptoms: [congestion], over: setting.port}]
    supported_by: *netq

  - name: netq
    each: check
    where: [check.test != 'mtu']
    when: ["check.reason != ''"]
    unless: [check.device.compared_with > 0, not check.device.roce_enabled]
    severity: warning
    confidence: possible
    summary: "NetQ's {{ check.test }} test fails {{ check.device.name }}: {{ check.reason }}"
    confirm: roce-config
    fix:
      advice: >-
        Compare this switch's RoCE settings with a good one's. NetQ expects the defaults, so a tuned
        switch fails it, and its mode test names a pair of which only one is wrong.
    variants:
      - when: [check.failing == 1, check.test != 'mode']
        confidence: likely
    asks: [check.device.compared_with]
cases:
  - name: one leaf of four
    facts: &outlier
      setting.scope: switch
      setting.name: ecn-min
      setting.value: 15000000
      setting.expected: 150000
      setting.basis: role
      setting.is_default: false
    expect: fires
    confidence: confirmed
  - name: the majority is wrong
    facts: {<<: *outlier, setting.is_default: true, setting.peers_suffer: true}
    expect: silent
  - name: two switches, neither with the default
    facts: {<<: *outlier, setting.basis: undecided}
    expect: fires
    severity: warning
  - name: with no LLDP it may be a spine
    facts: {<<: *outlier, setting.basis: others, setting.role_known: false, setting.tuned_by: 3}
    expect: fires
    severity: warning
  - name: NetQ names a switch that was compared
    pattern: netq
    facts: {check.test: mode, check.reason: inconsistent, check.device.compared_with: 3}
    expect: silent
  - name: no peer was read
    facts: {setting.scope: switch, setting.name: ecn-min, setting.value: 15000000}
    expect: unknown
