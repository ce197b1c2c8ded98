# How EOS spells each setting that a fix may change. Fixes are printed, never run.
#
# A setting of the whole switch goes in the ports' `qos profile`, or else on each port.
format: 1
begin: configure session roce-fix
apply: ["commit timer 00:10:00"]
keep: "The switch undoes the change by itself after 10 minutes. To keep it:"
accept: [configure session roce-fix commit, write memory]
begin_rollback: configure
apply_rollback: [end]
settings:
  ecn-probability: &thresholds
    doc: The percentage marked at the maximum threshold.
    needs_window: true
    does: set the ECN marking probability to {{ value }}%
    run:
      - |-
        {% set low, high = want.ecn_min or usual.ecn_min, want.ecn_max or usual.ecn_max %}
        {% set high = 2 * low | int if low is not safe and high is not safe and low | int > high | int else high %}
        {% for each in (ports if pfc_profile is safe else [pfc_profile]) %}
        {% if pfc_profile is safe %}interface{% else %}qos profile{% endif %} {{ each }}
        {{ 'tx-queue' if queue_name is safe else queue_name }} {{ class }}
        {% if want.ecn == 'off' %}
        no random-detect ecn
        {% else %}
        random-detect ecn minimum-threshold {{ low if low is safe else low | int // 1000 }} kbytes maximum-threshold {{ high if high is safe else high | int // 1000 }} kbytes max-mark-probability {{ want.ecn_probability or usual.ecn_probability }}
        {% endif %}
        {% endfor %}
    verify: {run: show running-config section random-detect, shows: "the new thresholds on queue {{ class }}"}
  ecn-min:
    <<: *thresholds
    doc: The queue depth, in bytes, at which marking starts.
    goes_with: [ecn-max]
    does: >-
      set the ECN {% if changed.ecn_max %}thresholds to {{ value | size }} and {{ want.ecn_max | size
      }}{% else %}minimum threshold to {{ value | size }}{% endif %}
  ecn-max:
    <<: *thresholds
    doc: The queue depth, in bytes, at which everything is marked.
    goes_with: [ecn-min]
    does: "{% if not changed.ecn_min %}set the ECN maximum threshold to {{ value | size }}{% endif %}"
  ecn:
    <<: *thresholds
    doc: Whether RoCE's queue is marked.
    does: turn ECN {{ value }} for queue {{ class }}
  red:
    doc: A queue has one curve, which marks or drops.
    run: []
    otherwise: Replace `random-detect drop` with `random-detect ecn` on queue {{ class }}, with the thresholds of its peers.
  port-ecn-profile:
    doc: Gives one port's queue the ECN of the others. A port's own statement overrides its profile.
    needs_window: true
    does: give queue {{ class }} of {{ qos_port }} the ECN settings of the other ports
    run:
      - |-
        {% set curve = own if undoing else had %}
        {% set low, high = curve.ecn_min or usual.ecn_min, curve.ecn_max or usual.ecn_max %}
        {% set high = 2 * low | int if low is not safe and high is not safe and low | int > high | int else high %}
        interface {{ qos_port }}
        {{ 'tx-queue' if queue_name is safe else queue_name }} {{ class }}
        {% if curve.ecn == 'off' %}
        no random-detect ecn
        {% else %}
        random-detect ecn minimum-threshold {{ low if low is safe else low | int // 1000 }} kbytes maximum-threshold {{ high if high is safe else high | int // 1000 }} kbytes max-mark-probability {{ curve.ecn_probability or usual.ecn_probability }}
        {% endif %}
    verify: {run: "show qos interfaces {{ port }}", shows: "L under ECN/WRED for queue {{ class }}"}
  pfc: &pfc
    doc: PFC on RoCE's priority, on each port that lacks it.
    needs_window: true
    does: turn PFC on for priority {{ priority }}
    run:
      - |-
        {% for each in without.pfc if value != 'lossy' or undoing %}
        interface {{ each }}
        {% if not undoing %}priority-flow-control on{% endif +%}
        priority-flow-control priority {{ priority }} {{ 'drop' if undoing else 'no-drop' }}
        {% endfor %}
    otherwise: Give this switch's ports the PFC priorities that its peers' ports have.
    verify: {run: show priority-flow-control status, shows: "PFC enabled, with priority {{ priority }}"}
  roce-mode: *pfc
  port-pfc-profile:
    <<: *pfc
    doc: Gives one port the PFC priorities of the others.
    does: give {{ qos_port }} PFC on priority {{ had.pfc_priority or priority }}
    run:
      - |-
        {% set usual, now = had.pfc_priority or priority | string, own.pfc_priority or 'none' %}
        interface {{ qos_port }}
        {% if not undoing %}priority-flow-control on{% endif +%}
        {% for p in range(8) if (p | string in usual) != (p | string in now) %}
        priority-flow-control priority {{ p }} {{ 'no-drop' if (p | string in usual) != undoing else 'drop' }}
        {% endfor %}
  pfc-priority:
    <<: *pfc
    doc: The priorities with PFC, as a list or `none`.
    does: set PFC to priority {{ value }}
    run:
      - |-
        {% for each in (ports if port is safe else [qos_port]) %}
        interface {{ each }}
        {% for p in range(8) if (p | string in value) != (p | string in had.pfc_priority) %}
        priority-flow-control priority {{ p }} {{ 'no-drop' if p | string in value else 'drop' }}
        {% endfor %}
        {% endfor %}
  roce-priority:
    doc: The class for RoCE's DSCP.
    needs_window: true
    does: map DSCP {{ dscp }} to class {{ value }}
    run: ["qos map dscp {{ dscp }} to traffic-class {{ value }}"]
    verify: {run: show qos maps, shows: "DSCP {{ dscp }} in class {{ value }}"}
  cnp-priority:
    doc: The class for the CNPs' DSCP.
    does: map DSCP {{ cnp_dscp }} to class {{ value }}
    run: ["qos map dscp {{ cnp_dscp }} to traffic-class {{ value }}"]
    verify: {run: show qos maps, shows: "DSCP {{ cnp_dscp }} in class {{ value }}"}
  trust:
    doc: Which marking classifies a packet. A switched port trusts CoS unless it is told otherwise.
    needs_window: true
    does: make each port trust DSCP
    run:
      - |-
        {% for each in without.dscp %}
        interface {{ each }}
        {% if not undoing %}qos trust dscp{% elif value == 'port' %}no qos trust{% else %}qos trust cos{% endif +%}
        {% endfor %}
    otherwise: Give this switch's ports the trust that its peers' ports have.
    verify: {run: show qos interfaces trust, shows: DSCP on every port that carries RoCE}
  port-mapping-profile:
    doc: Gives one port the trust of the others.
    needs_window: true
    does: make {{ qos_port }} trust {{ 'CoS' if had.trust == 'pcp' else 'DSCP' }}, as the other ports do
    run:
      - &enter "interface {{ qos_port }}"
      - >-
        {% set trust = own.trust if undoing else had.trust %}
        {% if trust == 'port' %}no qos trust{% else %}qos trust {{ 'cos' if trust == 'pcp' else 'dscp' }}{% endif %}
    verify: {run: "show qos interfaces {{ port }}", shows: the new Trust Mode}
  link-pause:
    doc: Takes link pause off a port.
    needs_window: true
    does: turn link pause off on {{ port }}
    run: ["interface {{ port }}", "flowcontrol send {{ 'on' if undoing else 'off' }}", "flowcontrol receive {{ 'on' if undoing else 'off' }}"]
    verify: {run: show interfaces flow-control, shows: "off in both directions on {{ port }}"}
  watchdog:
    doc: The PFC watchdog, for the whole switch, in seconds.
    does: turn the PFC watchdog on
    run:
      - "{% if undoing %}no {% endif %}priority-flow-control pause watchdog default timeout{% if not undoing %} 0.20{% endif %}"
      - "{% if undoing %}no {% endif %}priority-flow-control pause watchdog action{% if not undoing %} drop{% endif %}"
    verify: {run: show priority-flow-control status, shows: a watchdog timeout}
  mtu:
    doc: A routed port's MTU, which is 1500 unless it is set.
    needs_window: true
    does: set the MTU of {{ qos_port }} to {{ value }}
    run: [*enter, "mtu {{ value }}"]
    verify: {run: "show interfaces {{ qos_port }}", shows: "MTU {{ value }}"}
  cable-length:
    doc: The command depends on the ASIC.
    run: []
    otherwise: Give this port more PFC headroom. The command depends on the ASIC, so take it from the manual for this model.
  roce-enabled:
    doc: No one command sets a switch up for RoCE.
    run: []
    otherwise: >-
      Give this switch the QoS of its peers: DSCP {{ dscp }} in class {{ class }}, PFC on priority
      {{ priority }}, and ECN on that queue, on every port that carries RoCE.
