format: 1
id: baseline-drift
title: a setting differs from the baseline's
rank: 41
about: >-
  With `--baseline`, each device is held to itself in a known good capture, or else to the good devices
  of its role: QoS, MTU and OS release on switches, and QoS, MTU, speed, firmware, driver and PCIe on
  hosts. A vote among peers cannot see what is wrong everywhere, and this can. Firmware is compared
  within one board, PCIe within one adapter model, and thresholds within one ASIC.
verify: the same value as in the baseline
false_positives:
  - The change was meant, and the baseline is older than it.
patterns:
  - name: setting
    each: departure
    where: [departure.kind == 'baseline']
    when: [departure.value != departure.expected]
    severity: fault
    confidence: confirmed
    summary: >-
      {% set is_size = departure.name in ['ecn-min', 'ecn-max'] %}{% set is_rate = departure.name == 'speed' %}
      The {{ departure.label }} of {{ departure.port.name or departure.device.name }} is
      {{ departure.value | size if is_size else departure.value | gbps if is_rate else departure.value }}. On
      {{ departure.source }} in the baseline it is
      {{ departure.expected | size if is_size else departure.expected | gbps if is_rate else departure.expected }}.
    confirm: roce-config
    fix:
      set: [{setting: "{{ departure.name }}", to: "{{ departure.expected }}", was: "{{ departure.value }}"}]
      advice: >-
        {% if departure.name in ['firmware', 'driver', 'ofed', 'release'] %}Install the baseline's
        {{ departure.label }}, or take a new baseline if the change was meant.
        {% elif 'pcie' in departure.name %}Reseat the adapter, and check its slot, its riser and the BIOS's
        settings for that slot against the good host's.
        {% elif departure.name == 'speed' %}Check the cable or optics, and speed, auto-negotiation and FEC at both ends.
        {% elif departure.name == 'active-mtu' %}Give its interface the baseline's MTU.
        {% endif %}
    variants:
      - when:
          - any: [departure.name == 'firmware', departure.name == 'driver', departure.name == 'ofed', departure.name == 'release']
        severity: warning
      - when: [departure.name == 'mtu', departure.value > departure.expected]
        severity: warning
      - when: [departure.may_be_meant]
        confidence: likely
        adds: Its role is not known, and a spine may differ from a leaf on purpose.
cases:
  - name: every leaf marks too late
    facts: &drift {departure.kind: baseline, departure.name: ecn-min, departure.value: 1500000, departure.expected: 150000}
    expect: fires
    severity: fault
  - {name: other firmware is a risk, facts: {<<: *drift, departure.name: firmware}, expect: fires, severity: warning}
  - {name: a larger MTU is a risk, facts: {<<: *drift, departure.name: mtu}, expect: fires, severity: warning}
  - {name: a cable is no setting, facts: {<<: *drift, departure.kind: peer}, expect: silent}
  - {name: its value was not read, facts: {departure.kind: baseline}, expect: unknown}
