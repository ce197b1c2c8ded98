# How NX-OS spells each setting that a fix may change. Fixes are printed, never run.
format: 1
begin: configure terminal
apply: [end]
keep: "Each command acts at once, and a reload undoes it. To keep it:"
accept: [copy running-config startup-config]
settings:
  ecn-probability: &thresholds
    doc: The percentage marked at the maximum threshold. Without `ecn` at its end, the line drops.
    needs_window: true
    does: set the ECN marking probability to {{ value }}%
    caution: >-
      This changes every port that uses the policy {{ ecn_profile }}. A `default-` policy cannot be
      changed: copy it, and attach the copy.
    run:
      - |-
        {% set low, high = want.ecn_min or usual.ecn_min, want.ecn_max or usual.ecn_max %}
        {% set high = 2 * low | int if low is not safe and high is not safe and low | int > high | int else high %}
        policy-map type queuing {{ ecn_profile }}
        class type queuing {{ 'c-out-8q-q' ~ class if queue_name is safe else queue_name }}
        {% if want.ecn == 'off' and want.red != 'on' %}
        no random-detect
        {% else %}
        random-detect minimum-threshold {{ low if low is safe else low | int // 1000 }} kbytes maximum-threshold {{ high if high is safe else high | int // 1000 }} kbytes drop-probability {{ want.ecn_probability or usual.ecn_probability }} weight 0{% if not (undoing and want.red == 'on') %} ecn{% endif +%}
        {% endif %}
    verify: {run: &config show running-config ipqos, shows: "the new random-detect line, ending in ecn"}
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
    does: turn ECN {{ value }} for QoS group {{ class }}
  red:
    <<: *thresholds
    doc: Whether RoCE's queue is dropped early.
    does: make QoS group {{ class }} mark with ECN in place of dropping
  port-ecn-profile:
    doc: Gives one port the queuing policy of the others.
    needs_window: true
    does: give {{ qos_port }} the queuing policy {{ usual_ecn_profile }}
    run: [&enter "interface {{ qos_port }}", "service-policy type queuing output {{ ecn_profile if undoing else usual_ecn_profile }}"]
    verify: {run: *config, shows: "that policy under {{ qos_port }}"}
  port-pfc-profile: &pfc
    doc: PFC on one port. `auto` needs DCBX from the other end, and is otherwise off.
    needs_window: true
    does: turn PFC on for {{ qos_port }}
    run: [*enter, "priority-flow-control mode {{ 'on' if not undoing else 'auto' if pfc_mode is safe else pfc_mode }}"]
    verify: {run: show interface priority-flow-control, shows: "Oper On, with priority {{ priority }} in the bitmap"}
  pfc: &all_pfc
    <<: *pfc
    doc: PFC on each port that lacks it.
    does: turn PFC on for each port that lacks it
    caution: The network-qos policy must also have `pause pfc-cos {{ priority }}` for RoCE's class.
    run:
      - |-
        {% for each in without.pfc if value != 'lossy' or undoing %}
        interface {{ each }}
        priority-flow-control mode {{ 'auto' if undoing else 'on' }}
        {% endfor %}
    otherwise: Give this switch the PFC settings of its peers.
  roce-mode: *all_pfc
  pfc-priority:
    doc: The priorities with PFC are those of the whole switch.
    run: []
    otherwise: In the network-qos policy under `system qos`, give `pause pfc-cos` to priority {{ value }}, and to no other.
  roce-priority:
    doc: The QoS group for RoCE's DSCP. A class of its own leaves the site's classes as they are.
    needs_window: true
    does: put DSCP {{ dscp }} in QoS group {{ class }}
    caution: The first class that matches wins, so take DSCP {{ dscp }} out of any earlier class of {{ mapping_profile }}.
    run:
      - class-map type qos match-all roce-dscp
      - match dscp {{ dscp }}
      - &policy policy-map type qos {{ mapping_profile }}
      - class roce-dscp
      - set qos-group {{ class }}
    undo: [*policy, no class roce-dscp, no class-map type qos roce-dscp]
    verify: {run: *config, shows: "match dscp {{ dscp }} in a class with qos-group {{ class }}"}
  trust:
    doc: There is no such setting. A port with no qos policy puts all its traffic in group 0.
    run: []
    otherwise: >-
      Attach to each RoCE port, with `service-policy type qos input`, a policy that has `match dscp {{ dscp }}`
      in a class with `set qos-group {{ class }}`. A policy that matches only CoS misses untagged RoCE.
  port-mapping-profile:
    doc: Gives one port the qos policy of the others.
    needs_window: true
    does: give {{ qos_port }} the qos policy {{ usual_mapping_profile }}
    run: [*enter, "service-policy type qos input {{ usual_mapping_profile }}"]
    undo:
      - *enter
      - >-
        {% if mapping_profile is safe %}no {% endif %}service-policy type qos input
        {{ usual_mapping_profile if mapping_profile is safe else mapping_profile }}
    verify: {run: *config, shows: "that policy under {{ qos_port }}"}
  link-pause:
    doc: Takes link pause off a port.
    needs_window: true
    does: turn link pause off on {{ qos_port }}
    run: [*enter, "flowcontrol send {{ 'on' if undoing else 'off' }}", "flowcontrol receive {{ 'on' if undoing else 'off' }}"]
    verify: {run: show interface flowcontrol, shows: "off in both directions on {{ port }}"}
  watchdog:
    doc: The PFC watchdog, which must be on for the switch and for the port.
    does: turn the PFC watchdog on for {{ port }}
    run: [&on priority-flow-control watch-dog-interval on, "interface {{ port }}", *on]
    undo: ["interface {{ port }}", priority-flow-control watch-dog-interval off]
    verify: {run: show queuing pfc-queue, shows: "the watchdog enabled on {{ port }}"}
  mtu:
    doc: A port's MTU.
    needs_window: true
    does: set the MTU of {{ qos_port }} to {{ value }}
    caution: RoCE's class in the network-qos policy needs the same MTU.
    run: [*enter, "mtu {{ value }}"]
    verify: {run: "show interface {{ qos_port }}", shows: "MTU {{ value }}"}
  cable-length:
    doc: The sizes depend on the model.
    run: []
    otherwise: >-
      Give RoCE's class more headroom with `pause buffer-size` in the network-qos policy. The sizes
      depend on the model, so take them from its manual.
  roce-enabled:
    doc: No one command sets a switch up for RoCE.
    run: []
    otherwise: >-
      Give this switch the QoS of its peers: DSCP {{ dscp }} in class {{ class }}, PFC on priority
      {{ priority }}, and ECN on that queue, on every port that carries RoCE.
