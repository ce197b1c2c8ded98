format: 1
id: link-errors
title: CRC or symbol errors on the link
rank: 28
about: >-
  Uncorrected errors are counted at the receiving end of the bad link, and the hosts see only
  sequence errors. A switch that cuts through passes damaged frames on, so checksum errors alone may
  come from an earlier link: symbol errors mark the origin. Corrected bits are normal on PAM4.
verify: that under load the error counters stand still
references: ["Linux kernel documentation, mlx5 ethtool counters"]
limits:
  link_errors:
    value: 10
    doc: Fewer uncorrected errors in a window than this are only noted.
  old_link_errors:
    value: 0.0000001
    doc: In a total that has no date, a smaller share of damaged frames than this is ignored.
  flaps:
    value: 3
    doc: A link that has gone down fewer times than this, by a log or a total, may have been recabled or rebooted.
  effective_ber:
    value: 0.000000000001
    doc: A greater share of wrong bits after FEC than this is outside what Ethernet and InfiniBand allow.
  raw_ber:
    value: 0.00024
    doc: A greater share of wrong bits before FEC than this is more than RS(544,514) is designed to correct.
counters:
  bad_icrc: [rx_icrc_encapsulated]
messages:
  port_error:
    match: '(?<device>\w+):\d+ Got (?:non-fatal )?async event ?: port error'
    unless: ^\s*#
    source: NVIDIA/nccl src/transport/net_ib/common.cc
  other_port_error:
    match: ['IB Async event on \S+ port error', Received context async event port error]
    unless: ^\s*#
    source: >-
      openucx/ucx src/uct/ib/base/ib_device.c;
      kvcache-ai/Mooncake mooncake-transfer-engine/src/transport/rdma_transport/worker_pool.cpp
patterns:
  - name: errors
    each: port
    when: [port.link_errors > 0]
    unless: [{all: [port.symbol_errors == 0, port.upstream_link_errors > 0]}, port.errors_passed_on]
    severity: fault
    confidence: likely
    summary: >-
      {{ port.name or 'This NIC' }} received {{ port.link_errors | count }} frames with CRC or symbol errors{% if port.linked %} from
      {{ port.peer.label }}{% endif %} in the window{% if port.link_error_share %},
      {{ port.link_error_share | percent }} of its traffic{% endif %}.
      {% if port.flaps %}The link went down {{ port.flaps | count }} times.{% endif %}
      {% if port.fec %}FEC is {{ port.fec }} here and {{ port.peer.fec }} at the other end.{% endif %}
      {% if port.optical_margin is defined %}Its weakest lane is {{ port.optical_margin | round(1) }} dB above the module's warning level.{% endif %}
    confirm: error-counters
    fix: &replace
      advice: Clean and reseat both ends of this link, then replace its cable or optics. Route around it meanwhile.
    variants:
      - {when: [port.link_errors < limit.link_errors, port.link_error_share < limit.old_link_errors], severity: info}
      - {when: [{any: [port.symbol_errors > 0, port.upstream_link_errors == 0]}], confidence: confirmed}
    explains: [{symptoms: [loss, damage, stomped], over: port.reach}]
    rules_out:
      - {id: headroom-too-small, when: [port.drops_in == 0], because: nothing was dropped for lack of buffer}
    supported_by: [port.peer.optical_margin < 1, port.drop_events > 0]
    asks: [port.fec, port.optical_margin, port.peer.fec, port.peer.optical_margin]

  - name: flaps
    each: port
    where: [port.in_fabric]
    when: [port.flaps > 0]
    severity: fault
    confidence: likely
    summary: The link of {{ port.name or 'this NIC' }} went down {{ port.flaps | count }} times in the window.
    confirm: optics
    fix: *replace
    explains: [{symptoms: [loss], over: port.reach}]

  - name: flaps in the kernel's log
    each: port
    where: [port.on_host]
    when:
      - any:
          - port.logged_flaps >= limit.flaps
          - all: [port.logged_flaps > 0, "port.device.transfer_error != ''"]
    unless: [{all: [port.logged_flaps < limit.flaps, port.logged_flap_age > limit.recent_event]}]
    title: the link flaps
    severity: fault
    confidence: likely
    summary: The kernel logged that this link went down {{ port.logged_flaps | count }} time{{ '' if port.logged_flaps == 1 else 's' }}.
    confirm: link-quality
    verify: &steady that the count of link-downs stands still
    fix: *replace
    variants:
      - when: [port.logged_flap_age > limit.recent_event]
        severity: warning
        adds: The last was {{ (port.logged_flap_age / 86400) | whole }} days before the readings.
    explains: [{symptoms: [failed-transfer], over: port.device.workloads}]
    asks: [port.link_trouble]

  - name: flaps under a job
    each: device
    when: [{any: [device.message.port_error > 0, device.message.other_port_error > 0]}]
    title: the link went down under the job
    severity: fault
    confidence: likely
    summary: >-
      The job was told of a port error{% if device.captured.port_error.device %} on {{ device.captured.port_error.device }}{% endif %},
      which means that the link went down.
    confirm: kernel-log
    verify: no new `Link down` under load
    fix:
      advice: >-
        Read that port with `mlxlink -c`, and its switch port's log. Clean and reseat both ends of the link, then
        replace its cable or optics.
    explains: [{symptoms: [failed-transfer], over: device.workloads}]

  - name: flaps in one reading
    each: port
    where: [port.on_host]
    when:
      - any:
          - port.flaps_ever >= 10 * limit.flaps
          - all: [port.flaps_ever >= limit.flaps, port.counted_for < port.flaps_ever * limit.recent_event]
    title: the link flaps
    rank: 29
    severity: warning
    confidence: possible
    summary: >-
      The link has gone down {{ port.flaps_ever | count }} times{% if port.counted_for %} in
      {{ (port.counted_for / 3600) | round(1) }} hours{% else %}. One reading cannot say when{% endif %}.
    confirm: link-quality
    verify: *steady
    fix: *replace
    variants: [{when: [port.counted_for < port.flaps_ever * limit.recent_event], confidence: likely}]

  - name: signal
    each: port
    where: [port.on_host]
    when: [{any: ["port.link_trouble == 'signal'", port.effective_ber > limit.effective_ber, port.raw_ber > limit.raw_ber]}]
    title: the link's signal is bad
    severity: warning
    confidence: likely
    summary: >-
      {% if port.link_trouble == 'signal' %}The adapter's firmware reports bad signal integrity.{% endif %}
      {% if port.raw_ber %}The bit error rate is {{ '%.0e' | format(port.raw_ber) }} before FEC.{% endif %}
      {% if port.effective_ber and port.effective_ber > 1e-200 %}After FEC it is {{ '%.0e' | format(port.effective_ber) }}.{% endif %}
      {% if port.flaps_ever %}The link has gone down {{ port.flaps_ever | count }} times.{% endif %}
    confirm: link-quality
    verify: no issue observed, and an effective BER of 15E-255
    fix: *replace
    variants:
      - {when: [{any: ["port.link_trouble == 'signal'", port.effective_ber > 100 * limit.effective_ber]}], severity: fault}
    explains: [{symptoms: [loss, failed-transfer, slow-benchmark], over: port}]

  - name: ICRC
    each: port
    where: [port.on_host]
    when: [port.counter.bad_icrc > 0]
    unless: [port.link_errors > 0]
    title: RoCE packets arrive with a bad ICRC
    rank: 30
    severity: warning
    confidence: likely
    summary: >-
      {{ port.counter.bad_icrc | count }} RoCE packets arrived with a bad ICRC in the window. Something on the way changed
      them and gave them a new Ethernet CRC.
    confirm: rdma-counters
    fix: {advice: "Look on the path for NAT or another rewrite of IP or UDP headers, and for a switch that logs parity errors."}
    explains: [{symptoms: [loss], over: port}]

  - name: transceiver
    each: port
    where: [port.on_host]
    when: [port.module_faults > 0]
    title: the transceiver reports faults
    severity: warning
    confidence: likely
    summary: The NIC found its transceiver too hot, shorted or stuck {{ port.module_faults | count }} times in the window.
    confirm: optics
    fix: *replace

  - name: FEC
    each: port
    where: [port.on_switch]
    when: [port.fec == 'off', port.peer.fec != 'off']
    severity: warning
    confidence: likely
    summary: FEC is {{ port.fec }} here and {{ port.peer.fec }} at {{ port.peer.label }}.
    confirm: optics
    fix: {set: [{setting: fec, to: "{{ port.peer.fec }}", was: "{{ port.fec }}"}]}

  - name: weak light
    each: port
    when: [port.optical_margin < 0]
    severity: warning
    confidence: likely
    summary: The weakest lane is {{ -port.optical_margin | round(1) }} dB below the module's own warning level.
    confirm: optics
    fix: *replace

  - name: one reading
    each: port
    when: [port.link_errors_ever > 10 * limit.link_errors]
    unless: [port.link_error_share_ever < limit.old_link_errors]
    severity: warning
    confidence: possible
    summary: >-
      {{ port.name or 'This NIC' }} has at some time received {{ port.link_errors_ever | count }} frames with CRC or symbol errors.
      One reading cannot say when.
    confirm: error-counters
    fix: {advice: "Read it again. If the count grows, clean, reseat or replace the cable."}
    asks: [port.link_errors]

  - name: InfiniBand
    each: port
    where: [port.is_infiniband]
    when: [{any: [port.infiniband_errors > 0, port.infiniband_errors_ever > 0]}]
    unless: [port.infiniband_errors == 0]
    severity: warning
    confidence: possible
    summary: >-
      {% if port.infiniband_errors %}This port counted {{ port.infiniband_errors | count }} errors or recoveries in the window.
      {% else %}This port has at some time counted {{ port.infiniband_errors_ever | count }} errors or recoveries.{% endif %}
      A link that is accepted counts none under load.
    confirm: infiniband-counters
    fix: *replace
    variants: [{when: [port.infiniband_errors > 0], confidence: likely}]

  - name: subnet
    each: subnet_port
    when: [{any: [subnet_port.errors > 0, subnet_port.errors_ever > 0]}]
    unless: [subnet_port.errors == 0]
    severity: warning
    confidence: possible
    summary: >-
      Not this host's own port: {{ subnet_port.label }} {% if subnet_port.errors %}counted {{ subnet_port.errors | count }} errors or recoveries in the
      window{% else %}has at some time counted {{ subnet_port.errors_ever | count }} errors or recoveries{% endif %}.
    fix: {advice: "Read that port again. If the count grows, reseat or replace its cable."}
cases:
  - name: a link that keeps dropping
    transcript: |
      [   14.100822] mlx5_core 0000:98:00.0 ens2: Link up
      [ 3301.410577] mlx5_core 0000:98:00.0 ens2: Link down
      [ 3305.902114] mlx5_core 0000:98:00.0 ens2: Link up
      [ 3390.117406] mlx5_core 0000:98:00.0 ens2: Link down
      [ 3394.660251] mlx5_core 0000:98:00.0 ens2: Link up
      [ 3512.008733] mlx5_core 0000:98:00.0 ens2: Link down
    expect: fires
    severity: fault
  - {name: a link that was recabled once, pattern: flaps in the kernel's log, facts: {port.on_host: true, port.logged_flaps: 1, port.logged_flap_age: 900000, port.device.transfer_error: it failed}, expect: silent}
  - name: port errors under three programs
    transcript: |
      n4:71:98 [0] NCCL WARN NET/IB : mlx5_2:1 Got non-fatal async event: port error(10)
      [1760000000.120044] [n4:71:a] ib_device.c:530 UCX  DIAG  IB Async event on mlx5_2: port error on port 1
      W0301 10:02:11.120044  71 worker_pool.cpp:1014] Worker: Received context async event port error for context mlx5_2
    expect: fires
  - name: many bits wrong after FEC
    transcript: |
      root@n4:~# mlxlink -d mlx5_2 -c | grep BER
      Effective Physical BER          : 4E-9
      Raw Physical BER                : 1E-4
    expect: fires
    severity: fault
  - name: corrected bits alone are normal
    pattern: signal
    facts: {port.on_host: true, port.link_trouble: none, port.effective_ber: 1.5e-254, port.raw_ber: 0.000002}
    expect: silent
  - {name: five drops in an hour, pattern: flaps in one reading, facts: {port.on_host: true, port.flaps_ever: 5, port.counted_for: 3600}, expect: fires}
  - {name: five drops in a year, pattern: flaps in one reading, facts: {port.on_host: true, port.flaps_ever: 5, port.counted_for: 31000000}, expect: silent}
  - {name: packets that were rewritten, pattern: ICRC, facts: {port.on_host: true, port.counter.bad_icrc: 40}, expect: fires}
  - {name: a transceiver that overheats, pattern: transceiver, facts: {port.on_host: true, port.module_faults: 2}, expect: fires}
  - {name: an InfiniBand total, pattern: InfiniBand, facts: {port.is_infiniband: true, port.infiniband_errors_ever: 3}, expect: fires, confidence: possible}
  - name: an InfiniBand total that does not move
    pattern: InfiniBand
    facts: {port.is_infiniband: true, port.infiniband_errors_ever: 3, port.infiniband_errors: 0}
    expect: silent
  - name: symbol errors that grow
    facts: {port.link_errors: 1500, port.symbol_errors: 1500}
    expect: fires
    confidence: confirmed
  - name: frames that were damaged a hop earlier
    facts: {port.link_errors: 700, port.symbol_errors: 0, port.upstream_link_errors: 1500}
    expect: silent
  - {name: frames that an older switch cannot tell from its own, facts: {port.link_errors: 700, port.errors_passed_on: true}, expect: silent}
  - {name: an old total that does not move, facts: {port.link_errors: 0}, expect: silent}
  - name: errors were read once
    pattern: errors
    transcript: |
      root@n4:~# ethtool -S eth2
      NIC statistics:
           rx_crc_errors_phy: 0
           rx_prio3_pause_duration: 700
    expect: unknown
