format: 1
id: pause-without-ecn
title: PFC pause with no ECN marking at the congested port
rank: 20
about: >-
  ECN should slow the senders before any buffer fills. When the egress port where a chain of pause
  ends makes no marks, PFC does that work instead, and stops every flow that shares a link with the
  congested one. Marks are judged only at that port: an ingress port never marks, and the victims
  upstream may well do so.
verify: that under the same load its ECN marks grow, and the PFC pause upstream of it falls
false_positives:
  - The fabric runs on PFC alone by design.
  - Bursts are too short for congestion control to act on.
references:
  - NVIDIA Cumulus Linux User Guide, Quality of Service
limits:
  marks:
    value: 0.001
    doc: A congested port that marks a smaller share of its packets than this is not marking.
  high_ecn:
    value: 3
    doc: An ECN minimum of more than this many times the expected one is too high.
  far_ecn:
    value: 10
    doc: An ECN minimum of more than this many times the expected one is the cause, even where the port marks.
  marking_time:
    value: 0.6
    doc: >-
      A switch marks all that it sends from a queue that holds its feeders paused. If it marks for
      less than this share of that time, some of the packets are not ECN-capable.
  bounded_pause:
    value: 0.3
    doc: >-
      Where only PFC frames are counted, a smaller upper bound on the time paused than this is no
      evidence of harm. Short pauses make the bound many times the truth.
  old_pause:
    value: 1
    doc: A port that has sent PFC pause for more seconds than this in all has paused in earnest.
patterns:
  - &unmarked_root
    name: root
    each: port
    when:
      - port.is_root
      - port.chain_pause > limit.paused
      # The mark counter is for all classes, so marks of TCP must not hide a RoCE class with none.
      - any: [port.marked_share < limit.marks, not port.ecn_on, port.queue_peak < port.ecn_min]
    # With sound ECN settings, a paused port is a victim, and a small pool is a finding of its own.
    unless:
      - all:
          - any:
              - port.paused > limit.paused
              - all: [port.paused > limit.quiet, port.chain_pause < limit.pause_amplification * port.paused]
              - port.device.pool_percent < limit.small_pool
              - all: [port.chain_pause_is_bound, port.chain_pause < limit.bounded_pause]
          - port.ecn_on
          - port.ecn_min <= limit.high_ecn * port.expected_ecn_min
    severity: fault
    confidence: possible
    summary: >-
      {{ port.name }} is where the PFC pause starts: it sends {{ port.rate_out | gbps }}{% if port.speed %}
      of {{ port.speed | gbps }}{% endif %}{% if port.marks is defined %} and ECN-marked {{ port.marks | count }} packets{% endif %}, while the ports
      upstream of it send PFC pause up to {{ port.chain_pause | percent }} of the time.
    confirm: roce-counters
    pause_path: port
    fix:
      advice: >-
        Read this port's ECN settings and buffer use. If they are as on its peers, the bursts are too
        short for ECN to act on, or the pool is too small for the number of senders.
    variants:
      - when: [not port.ecn_on, port.ecn_overridden]
        confidence: confirmed
        adds: >-
          {% if port.ecn_profile == '' %}Unlike the other ports, it has no ECN profile on queue{% else %}
          {{ "This port's own settings turn" if port.device.qos_by_port else 'A profile on this port turns' }} ECN off for class{% endif %} {{ port.class }}.
        fix: &own_profile {set: [{setting: port-ecn-profile, was: "{{ port.ecn_profile }}"}]}
      - when: [not port.ecn_on]
        confidence: confirmed
        adds: ECN is off for class {{ port.class }}.
        fix: &enable {set: [{setting: ecn, to: "on", was: "off"}]}
      - when: [&too_high port.ecn_min > limit.high_ecn * port.expected_ecn_min, port.ecn_overridden]
        confidence: confirmed
        adds: >-
          {{ "This port's own settings start" if port.device.qos_by_port else 'A profile on this port starts' }} ECN marking at {{ port.ecn_min | size }}, where
          {{ port.expected_ecn_min | size }} is expected.
        fix: *own_profile
      - when: [*too_high, {any: [port.queue_peak < port.ecn_min, port.congested]}]
        confidence: confirmed
        adds: >-
          ECN marking starts at {{ port.ecn_min | size }}, where {{ port.expected_ecn_min | size }} is
          expected{% if port.queue_peak %}, and the queue peaks at {{ port.queue_peak | size }}{% endif %}.
        fix: &lower
          set:
            - {setting: ecn-min, to: "{{ port.expected_ecn_min }}", was: "{{ port.switch_ecn_min }}"}
            - setting: ecn-max
              to: "{{ port.expected_ecn_max }}"
              was: "{{ port.switch_ecn_max }}"
              when: [{any: [port.ecn_max > limit.high_ecn * port.expected_ecn_max, port.ecn_max <= port.expected_ecn_min]}]
      - when:
          - &late_maximum {all: [port.ecn_max > port.queue_peak, port.ecn_max > limit.high_ecn * port.expected_ecn_max]}
          - port.marks > 0
          - not port.ecn_overridden
        confidence: likely
        adds: >-
          It marks every packet only above {{ port.ecn_max | size }}, where {{ port.expected_ecn_max | size }} is
          expected, and pause stops the queue at {{ port.queue_peak | size }}.
        fix: {set: [{setting: ecn-max, to: "{{ port.expected_ecn_max }}", was: "{{ port.switch_ecn_max }}"}]}
      - when: [port.device.pool_percent < limit.small_pool]
        confidence: likely
        adds: >-
          The RoCE pool has {{ port.device.pool_percent }}% of the buffer, so PFC pause starts before the
          queue reaches the threshold of {{ port.ecn_min | size }}.
        fix: {set: [{setting: roce-pool, to: "50", was: "{{ port.device.pool_percent }}"}]}
      - when: [port.queue_peak > 2 * port.ecn_min, port.ecn_on, &shallow port.queue_depth < port.ecn_min]
        adds: >-
          Its queue has at some time reached {{ port.queue_peak | size }}, but held {{ port.queue_depth | size }}
          when last read, below the threshold of {{ port.ecn_min | size }}. The watermark may be old.
      - when: [port.queue_peak > 2 * port.ecn_min, port.ecn_on, port.congested, port.device.fully_read]
        confidence: likely
        adds: >-
          Its queue reached {{ port.queue_peak | size }}, past the threshold of {{ port.ecn_min | size }},
          so the packets are probably not ECN-capable. Lower thresholds would change nothing.
        fix: &ect
          advice: >-
            Check that congestion control is on in the senders' NICs, for priority {{ port.priority }}
            (ecn/roce_rp/enable): the NIC sets the ECT bits itself, whatever ToS the job asks for. If
            it is on, look for a hop or a tunnel that rewrites the ECN bits.
    explains:
      - {symptoms: [pause, sends-pause], over: port.victims}
      - &neighbours {symptoms: [congestion], over: port.device.ports}
    rules_out:
      - id: slow-receiver
        when: [port.paused < limit.quiet]
        because: nothing pauses {{ port.name }} itself
      - id: traffic-in-wrong-class
        when: [port.class_packets_out > limit.traffic]
        because: it sent {{ port.class_packets_out | count }} packets in class {{ port.class }}
    supported_by: [port.threshold_events > 0, port.device.config_events > 0]

  - <<: *unmarked_root
    name: late threshold
    title: PFC pause because ECN marks too late at the congested port
    when:
      - port.is_root
      - port.chain_pause > limit.paused
      - port.marked_share >= limit.marks
      - any: [&far_too_high port.ecn_min > limit.far_ecn * port.expected_ecn_min, *late_maximum]
    unless: [not port.ecn_on, port.queue_peak < port.ecn_min]

  # Some switches, and older releases, have no counter of marks.
  - <<: *unmarked_root
    name: marks not counted
    title: PFC pause because ECN marks too late at the congested port
    when:
      - port.is_root
      - port.congested
      - port.chain_pause > limit.paused
      - port.ecn_min > limit.deep_ecn
      - port.ecn_min > limit.high_ecn * port.expected_ecn_min
    unless:
      - port.marked_share >= 0
      - not port.ecn_on
      - port.queue_peak < port.ecn_min
      - all: [port.chain_pause_is_bound, port.chain_pause < limit.bounded_pause]
    confidence: likely
    fix: *lower
    variants:
      - when: [port.ecn_overridden]
        adds: &late ECN marking starts only at {{ port.ecn_min | size }}, where {{ port.expected_ecn_min | size }} is expected.
        fix: *own_profile
      - {when: [*too_high], adds: *late}

  # Senders that are not ECN-capable take the link from those that slow down.
  - name: some packets
    each: port
    when:
      - port.deepest_root
      - port.chain_pause > limit.paused
      - port.marked_share >= limit.marks
      - port.queue_peak > 2 * port.ecn_max
      - any:
          - port.device.marking_time < limit.marking_time * port.feeders_pausing
          - port.unnotified_sender != ''
    unless: [port.paused > limit.quiet]
    title: PFC pause from packets that ECN cannot mark
    rank: 41
    severity: fault
    confidence: likely
    summary: >-
      The queue of {{ port.name }} reached {{ port.queue_peak | size }}, far past the {{ port.ecn_max | size }} at which
      it marks every ECN-capable packet, and the ports upstream of it send PFC pause up to
      {{ port.chain_pause | percent }} of the time. Yet it marked only {{ port.marked_share | percent }} of its
      packets{% if port.unnotified_sender %}, and {{ port.unnotified_sender }} is paused without getting a CNP{% endif %}.
      Some of the packets are probably not ECN-capable, so lower thresholds would change nothing.
    confirm: roce-counters
    pause_path: port
    fix: *ect
    variants:
      - when: [*shallow]
        confidence: possible
        adds: The queue held only {{ port.queue_depth | size }} when last read, so its watermark may be old.
    folds_as: [pause, congestion]
    explains:
      - {symptoms: [pause, sends-pause], over: port.victims}
      - *neighbours

  # Short bursts, or senders with a window, fill such a queue with little or no pause.
  - name: deep queue
    each: port
    when:
      - port.queue_peak > limit.deep_queue
      - port.marked_share < limit.marks
      - port.queue_peak > port.expected_ecn_max
      - port.packets_out > limit.traffic
      - any:
          - all: [not port.ecn_on, port.ecn_overridden]
          - all: [*far_too_high, {any: [port.ecn_min > port.device.pool_size / 2, port.chain_pause > limit.quiet]}]
    unless: [not port.meant_lossless]
    title: the queue grows deep, and ECN is set so that it does not mark
    rank: 42
    severity: fault
    confidence: likely
    summary: >-
      The queue of {{ port.name }} has reached {{ port.queue_peak | size }}, and it marked {{ port.marks | count }}
      packets in the window.
      {% if port.ecn_on is false %}{{ "This port's own settings turn" if port.device.qos_by_port else 'A profile on this port turns' }} ECN off for class {{ port.class }},
      {% else %}ECN marking starts at {{ port.ecn_min | size }}, where {{ port.expected_ecn_min | size }} is expected,
      {% endif %}so only PFC can slow its senders.
    confirm: roce-counters
    fix: *lower
    variants: [{when: [port.ecn_overridden], fix: *own_profile}]
    folds_as: [pause, congestion]
    explains: [*neighbours]

  # One port's counters cannot show where pause ends. They can match the signature, not prove it.
  - name: partial
    each: port
    where: [port.on_switch]
    when:
      - any: [port.pausing_ever > limit.old_pause, {all: [port.pausing > limit.paused, port.device.unexplained_pause > limit.paused]}]
      - port.device.marks_ever == 0
    unless:
      - all: [port.device.ports_listed, port.ecn_on, port.ecn_min < limit.high_ecn * port.expected_ecn_min]
    at: port.device
    rank: 85
    severity: warning
    confidence: possible
    summary: >-
      {{ port.name }} has sent PFC pause for {% if port.pausing_ever %}{{ port.pausing_ever | seconds }} in
      all{% else %}{{ port.pausing | percent }} of the window{% endif %}, and no port that was read has
      ever ECN-marked a packet. ECN marks are made by the egress port, so only that port, read twice, can decide.
    confirm: roce-counters
    variants:
      - when: [not port.ecn_on]
        severity: fault
        adds: ECN is off for class {{ port.class }}.
        fix: *enable
      - when: [*too_high]
        severity: fault
        adds: ECN marking starts at {{ port.ecn_min | size }}, where {{ port.expected_ecn_min | size }} is expected.
        fix: *lower
    asks: [port.device.ports_listed, port.device.fully_read, port.marks]
cases:
  - name: thresholds far above the queue
    facts: &root
      port.is_root: true
      port.congested: true
      port.chain_pause: 0.4
      port.marked_share: 0
      port.ecn_on: true
      port.ecn_overridden: false
      port.ecn_min: 15000000
      port.expected_ecn_min: 150000
      port.queue_peak: 9000000
    expect: fires
    confidence: confirmed
  - name: marks of another class do not hide it
    facts: {<<: *root, port.marked_share: 0.02}
    expect: fires
  - name: sound settings and a shallow queue prove nothing
    facts: {<<: *root, port.ecn_min: 150000, port.queue_peak: 120000}
    expect: fires
    confidence: possible
  - name: a queue past a sound threshold, and no marks
    facts: &unmarkable {<<: *root, port.ecn_min: 150000, port.device.fully_read: true, port.queue_depth: 7000000}
    expect: fires
    confidence: likely
  - {name: an old watermark over a shallow queue, facts: {<<: *unmarkable, port.queue_depth: 9000}, expect: fires, confidence: possible}
  - name: ECN holds an incast
    facts: {<<: *root, port.chain_pause: 0.003}
    expect: silent
  - name: a few PFC frames at a port with sound settings
    facts: {<<: *root, port.ecn_min: 150000, port.chain_pause: 0.1, port.chain_pause_is_bound: true}
    expect: silent
  - name: a victim that does not mark
    facts: {<<: *root, port.is_root: false}
    expect: silent
  - name: marks and settings were not read
    facts: {port.is_root: true, port.chain_pause: 0.4}
    expect: unknown
  - name: a threshold far too high that is passed now and then
    pattern: late threshold
    facts: {<<: *root, port.ecn_min: 4000000, port.marked_share: 0.3}
    expect: fires
    confidence: confirmed
  - name: a threshold far too high on a switch that counts no marks
    pattern: marks not counted
    facts: {port.is_root: true, port.congested: true, port.chain_pause: 0.6, port.ecn_min: 20000000, port.expected_ecn_min: 150000}
    expect: fires
    confidence: likely
  - name: a threshold tuned up for a faster link
    pattern: late threshold
    facts: {<<: *root, port.ecn_min: 600000, port.ecn_max: 6000000, port.expected_ecn_max: 1500000, port.marked_share: 0.3}
    expect: silent
  - name: a maximum that the queue never reaches
    pattern: late threshold
    facts: {<<: *root, port.ecn_min: 150000, port.ecn_max: 20000000, port.expected_ecn_max: 1500000, port.marked_share: 0.2, port.marks: 900000}
    expect: fires
    confidence: likely
  - name: a small pool pauses before a sound threshold
    facts: {<<: *root, port.ecn_min: 150000, port.device.pool_percent: 2}
    expect: silent
  - name: it marks for much less time than it holds its feeders
    pattern: some packets
    facts: &partly
      port.deepest_root: true
      port.chain_pause: 0.6
      port.feeders_pausing: 0.6
      port.marked_share: 0.1
      port.device.marking_time: 0.1
      port.queue_peak: 12000000
      port.ecn_max: 1500000
      port.unnotified_sender: ""
    expect: fires
  - name: few marks under an old watermark
    pattern: some packets
    facts: {<<: *partly, port.ecn_min: 150000, port.queue_depth: 9000}
    expect: fires
    confidence: possible
  - {name: it marks all the while, pattern: some packets, facts: {<<: *partly, port.device.marking_time: 0.8}, expect: silent}
  - name: a paused sender hears of no mark
    pattern: some packets
    facts: {<<: *partly, port.device.marking_time: 0.8, port.unnotified_sender: "gpu7:eth2"}
    expect: fires
  - name: a threshold beyond the pool, with no pause yet
    pattern: deep queue
    facts: &deep
      port.queue_peak: 5000000
      port.marked_share: 0
      port.packets_out: 9000000
      port.chain_pause: 0
      port.ecn_on: true
      port.ecn_min: 15000000
      port.expected_ecn_min: 150000
      port.expected_ecn_max: 1500000
      port.device.pool_size: 16000000
    expect: fires
  - {name: a queue that never grew, pattern: deep queue, facts: {<<: *deep, port.queue_peak: 400000}, expect: silent}
  - {name: a high threshold that the pool can reach, pattern: deep queue, facts: {<<: *deep, port.ecn_min: 6000000}, expect: silent}
  - name: one port read once
    pattern: partial
    facts: {port.on_switch: true, port.pausing_ever: 300, port.device.marks_ever: 0}
    expect: fires
    severity: warning
    confidence: possible
