# How Enterprise SONiC's `sonic-cli` spells each setting that a fix may change. Fixes are printed,
# never run. Its KBytes are of 1000 bytes.
format: 1
begin: configure terminal
apply: [end]
keep: "Each command acts at once, and a reboot undoes it. To keep it:"
accept: [write memory]
settings:
  ecn-probability: &thresholds
    doc: The percentage marked at the maximum threshold.
    needs_window: true
    does: set the ECN marking probability to {{ value }}%
    caution: This changes every queue that uses the policy {{ ecn_profile }}.
    run:
      - |-
        {% set low, high = want.ecn_min or usual.ecn_min, want.ecn_max or usual.ecn_max %}
        {% set high = 2 * low | int if low is not safe and high is not safe and low | int > high | int else high %}
        qos wred-policy {{ ecn_profile }}
        green minimum-threshold {{ low if low is safe else low | int // 1000 }} maximum-threshold {{ high if high is safe else high | int // 1000 }} drop-probability {{ want.ecn_probability or usual.ecn_probability }}
        exit
    verify: {run: show qos wred-policy, shows: "the new green thresholds under {{ ecn_profile }}"}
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
    doc: Whether RoCE's queue is marked. A queue with no policy is not, and nor is one whose policy says so.
    needs_window: true
    does: turn ECN {{ value }} for queue {{ class }}
    run:
      - |-
        {% for each in without.ecn_profile %}
        interface {{ each }}
        {% if value == 'on' %}queue {{ class }} wred-policy {{ usual_ecn_profile }}{% else %}no queue {{ class }} wred-policy{% endif +%}
        exit
        {% else %}
        qos wred-policy {{ ecn_profile }}
        {% if value == 'on' %}ecn green{% else %}no ecn{% endif +%}
        exit
        {% endfor %}
    verify: {run: &ports show running-configuration interface, shows: "a wred-policy with ECN on queue {{ class }} of every port"}
  red:
    doc: A policy with no ECN drops what it would mark.
    needs_window: true
    does: turn WRED drops {{ value }} for queue {{ class }}
    run: ["qos wred-policy {{ ecn_profile }}", "{% if value == 'on' %}no ecn{% else %}ecn green{% endif %}", exit]
    verify: {run: show qos wred-policy, shows: "ecn_green under {{ ecn_profile }}"}
  port-ecn-profile:
    doc: Gives one port's queue the policy of the others.
    needs_window: true
    does: give queue {{ class }} of {{ port }} the WRED policy {{ usual_ecn_profile }}
    run: [&enter "interface {{ port }}", "queue {{ class }} wred-policy {{ usual_ecn_profile }}", exit]
    undo: [*enter, "{% if not ecn_profile %}no {% endif %}queue {{ class }} wred-policy{% if ecn_profile %} {{ ecn_profile }}{% endif %}", exit]
    verify: {run: &port "show running-configuration interface {{ port }}", shows: "queue {{ class }} wred-policy {{ usual_ecn_profile }}"}
  pfc: &pfc
    doc: PFC on RoCE's priority, on each port that lacks it.
    needs_window: true
    does: turn PFC on for priority {{ priority }}
    run:
      - |-
        {% for each in without.pfc if value != 'lossy' or undoing %}
        interface {{ each }}
        {% if undoing %}no {% endif %}priority-flow-control priority {{ priority }}
        exit
        {% endfor %}
    otherwise: Give this switch's ports the PFC priorities that its peers' ports have.
    verify: {run: *ports, shows: "priority-flow-control priority {{ priority }}"}
  roce-mode: *pfc
  port-pfc-profile:
    <<: *pfc
    doc: Gives one port the PFC priorities of the others.
    does: give {{ port }} PFC on priority {{ had.pfc_priority or priority }}
    run:
      - |-
        {% set usual, now = had.pfc_priority or priority | string, own.pfc_priority or 'none' %}
        interface {{ port }}
        {% for p in range(8) if (p | string in usual) != (p | string in now) %}
        {% if (p | string in usual) == undoing %}no {% endif %}priority-flow-control priority {{ p }}
        {% endfor %}
        exit
  pfc-priority:
    <<: *pfc
    doc: The priorities with PFC, as a list or `none`.
    does: set PFC to priority {{ value }}
    run:
      - |-
        {% for each in (ports if port is safe else [port]) %}
        interface {{ each }}
        {% for p in range(8) if (p | string in value) != (p | string in had.pfc_priority) %}
        {% if p | string not in value %}no {% endif %}priority-flow-control priority {{ p }}
        {% endfor %}
        exit
        {% endfor %}
  roce-priority:
    doc: The class for RoCE's DSCP.
    needs_window: true
    does: map DSCP {{ dscp }} to class {{ value }}
    caution: This changes every port that uses the map {{ mapping_profile }}.
    run: [&map "qos map dscp-tc {{ mapping_profile }}", "dscp {{ dscp }} traffic-class {{ value }}", exit]
    verify: {run: show qos map dscp-tc, shows: "{{ dscp }} mapped to {{ value }}"}
  cnp-priority:
    doc: The class for the CNPs' DSCP.
    does: map DSCP {{ cnp_dscp }} to class {{ value }}
    run: [*map, "dscp {{ cnp_dscp }} traffic-class {{ value }}", exit]
    verify: {run: show qos map dscp-tc, shows: "{{ cnp_dscp }} mapped to {{ value }}"}
  trust:
    doc: A port trusts DSCP once it has a map for it.
    needs_window: true
    does: give each port the DSCP map {{ usual_mapping_profile }}
    run:
      - |-
        {% for each in without.dscp %}
        interface {{ each }}
        {% if undoing %}no qos-map dscp-tc{% else %}qos-map dscp-tc {{ usual_mapping_profile }}{% endif +%}
        exit
        {% endfor %}
    otherwise: Give this switch's ports the maps that its peers' ports have.
    verify: {run: *ports, shows: qos-map dscp-tc on every port}
  port-mapping-profile:
    doc: Gives one port the DSCP map of the others.
    needs_window: true
    does: give {{ port }} the DSCP map {{ usual_mapping_profile }}
    run: [*enter, "qos-map dscp-tc {{ usual_mapping_profile }}", exit]
    undo: [*enter, "{% if mapping_profile is safe %}no qos-map dscp-tc{% else %}qos-map dscp-tc {{ mapping_profile }}{% endif %}", exit]
    verify: {run: *port, shows: "qos-map dscp-tc {{ usual_mapping_profile }}"}
  cable-length:
    doc: The cable length that headroom is sized for, which is 5, 40 or 300 m.
    needs_window: true
    does: size the PFC headroom of {{ port }} for a longer cable
    run: [*enter, "cable-length {{ value if value is safe else 5 if value | int <= 5 else 40 if value | int <= 40 else 300 }}m", exit]
    verify: {run: *port, shows: the new cable-length}
  watchdog:
    doc: The PFC watchdog, in milliseconds.
    does: turn the PFC watchdog on for {{ port }}
    run:
      - *enter
      - priority-flow-control watchdog action drop
      - priority-flow-control watchdog on detect-time 200
      - priority-flow-control watchdog restore-time 400
      - exit
    undo: [*enter, priority-flow-control watchdog off, exit]
    verify: {run: *port, shows: priority-flow-control watchdog on}
  mtu:
    doc: A port's MTU.
    needs_window: true
    does: set the MTU of {{ qos_port }} to {{ value }}
    run: ["interface {{ qos_port }}", "mtu {{ value }}", exit]
    verify: {run: show interface status, shows: "MTU {{ value }} for {{ qos_port }}"}
  roce-enabled:
    doc: No one command sets a switch up for RoCE.
    run: []
    otherwise: >-
      Give this switch the QoS of its peers: DSCP {{ dscp }} in class {{ class }}, PFC on priority
      {{ priority }}, and ECN on that queue, on every port that carries RoCE. `roce enable` does all that, but it saves the configuration and reboots the switch.
