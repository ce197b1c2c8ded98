# How SONiC spells each setting that a fix may change. Fixes are printed, never run.
#
# Where `config` has no command, or only one for all ports, the database is written. SONiC does not
# validate such a write.
format: 1
keep: "Each command acts at once, and a reboot undoes it. To keep it:"
accept: [sudo config save -y]
settings:
  ecn-probability: &thresholds
    doc: The percentage marked at the maximum threshold.
    needs_window: true
    does: set the ECN marking probability to {{ value }}%
    caution: This changes every queue that uses the profile {{ ecn_profile }}.
    run:
      - |-
        {% set low, high = want.ecn_min or usual.ecn_min, want.ecn_max or usual.ecn_max %}
        {% set high = 2 * low | int if low is not safe and high is not safe and low | int > high | int else high %}
        sudo config ecn -profile {{ ecn_profile }} -gmin {{ low }} -gmax {{ high }}{% if changed.ecn_probability %} -gdrop {{ want.ecn_probability }}{% endif %}
    verify: {run: show ecn, shows: "the new green thresholds under {{ ecn_profile }}"}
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
    doc: Whether RoCE's queue is marked. A queue with no profile is not, and nor is one whose profile says so.
    needs_window: true
    does: turn ECN {{ value }} for queue {{ class }}
    run:
      - |-
        {% for each in without.ecn_profile %}
        sudo sonic-db-cli CONFIG_DB {{ 'hset' if value == 'on' else 'hdel' }} {{ 'QUEUE|' ~ each ~ '|' ~ class }} wred_profile{% if value == 'on' %} {{ usual_ecn_profile }}{% endif +%}
        {% else %}
        sudo sonic-db-cli CONFIG_DB hset {{ 'WRED_PROFILE|' ~ ecn_profile }} ecn {{ 'ecn_all' if value == 'on' else 'ecn_none' }}
        {% endfor %}
    verify:
      run: sonic-cfggen -d --var-json {{ 'QUEUE' if without.ecn_profile else 'WRED_PROFILE' }}
      shows: "{{ 'a wred_profile on queue ' ~ class ~ ' of every port' if without.ecn_profile else 'ecn_all' }}"
  red:
    doc: A profile with no ECN drops what it would mark.
    needs_window: true
    does: turn WRED drops {{ value }} for queue {{ class }}
    run: ["sudo sonic-db-cli CONFIG_DB hset {{ 'WRED_PROFILE|' ~ ecn_profile }} ecn {{ 'ecn_none' if value == 'on' else 'ecn_all' }}"]
    verify: {run: show ecn, shows: "ecn_all under {{ ecn_profile }}"}
  port-ecn-profile:
    doc: Gives one port's queue the profile of the others.
    needs_window: true
    does: give queue {{ class }} of {{ port }} the WRED profile {{ usual_ecn_profile }}
    run: ["sudo sonic-db-cli CONFIG_DB hset {{ 'QUEUE|' ~ port ~ '|' ~ class }} wred_profile {{ usual_ecn_profile }}"]
    undo:
      - >-
        sudo sonic-db-cli CONFIG_DB {{ 'hset' if ecn_profile else 'hdel' }} {{ 'QUEUE|' ~ port ~ '|' ~ class }}
        wred_profile{% if ecn_profile %} {{ ecn_profile }}{% endif %}
    verify: {run: sonic-cfggen -d --var-json QUEUE, shows: "wred_profile {{ usual_ecn_profile }} under {{ port }}|{{ class }}"}
  pfc: &pfc
    doc: PFC on RoCE's priority, on each port that lacks it.
    needs_window: true
    does: turn PFC on for priority {{ priority }}
    caution: Each port's priority group {{ priority }} also needs a lossless buffer profile, which `show buffer configuration` lists.
    run:
      - |-
        {% for each in without.pfc if value != 'lossy' or undoing %}
        sudo config interface pfc priority {{ each }} {{ priority }} {{ 'off' if undoing else 'on' }}
        {% endfor %}
    otherwise: Give this switch's ports the PFC priorities that its peers' ports have.
    verify: {run: show pfc priority, shows: "{{ priority }} among the lossless priorities"}
  roce-mode: *pfc
  port-pfc-profile:
    <<: *pfc
    doc: Gives one port the PFC priorities of the others.
    does: give {{ port }} PFC on priority {{ had.pfc_priority or priority }}
    run:
      - |-
        {% set usual, now = had.pfc_priority or priority | string, own.pfc_priority or 'none' %}
        {% for p in range(8) if (p | string in usual) != (p | string in now) %}
        sudo config interface pfc priority {{ port }} {{ p }} {{ 'on' if (p | string in usual) != undoing else 'off' }}
        {% endfor %}
  pfc-priority:
    <<: *pfc
    doc: The priorities with PFC, as a list or `none`.
    does: set PFC to priority {{ value }}
    run:
      - |-
        {% for each in (ports if port is safe else [port]) %}
        {% for p in range(8) if (p | string in value) != (p | string in had.pfc_priority) %}
        sudo config interface pfc priority {{ each }} {{ p }} {{ 'on' if p | string in value else 'off' }}
        {% endfor %}
        {% endfor %}
  roce-priority:
    doc: The class for RoCE's DSCP.
    needs_window: true
    does: map DSCP {{ dscp }} to class {{ value }}
    caution: This changes every port that uses the map {{ mapping_profile }}.
    run: ["sudo sonic-db-cli CONFIG_DB hset {{ 'DSCP_TO_TC_MAP|' ~ mapping_profile }} {{ dscp }} {{ value }}"]
    verify: {run: &map sonic-cfggen -d --var-json DSCP_TO_TC_MAP, shows: "{{ dscp }} mapped to {{ value }}"}
  cnp-priority:
    doc: The class for the CNPs' DSCP.
    does: map DSCP {{ cnp_dscp }} to class {{ value }}
    run: ["sudo sonic-db-cli CONFIG_DB hset {{ 'DSCP_TO_TC_MAP|' ~ mapping_profile }} {{ cnp_dscp }} {{ value }}"]
    verify: {run: *map, shows: "{{ cnp_dscp }} mapped to {{ value }}"}
  trust:
    doc: A port trusts DSCP once it has a map for it.
    needs_window: true
    does: give each port the DSCP map {{ usual_mapping_profile }}
    run:
      - |-
        {% for each in without.dscp %}
        sudo sonic-db-cli CONFIG_DB {{ 'hdel' if undoing else 'hset' }} {{ 'PORT_QOS_MAP|' ~ each }} dscp_to_tc_map{% if not undoing %} {{ usual_mapping_profile }}{% endif +%}
        {% endfor %}
    otherwise: Give this switch's ports the maps that its peers' ports have.
    verify: {run: &maps sonic-cfggen -d --var-json PORT_QOS_MAP, shows: a dscp_to_tc_map on every port}
  port-mapping-profile:
    doc: Gives one port the DSCP map of the others.
    needs_window: true
    does: give {{ port }} the DSCP map {{ usual_mapping_profile }}
    run: ["sudo sonic-db-cli CONFIG_DB hset {{ 'PORT_QOS_MAP|' ~ port }} dscp_to_tc_map {{ usual_mapping_profile }}"]
    undo:
      - >-
        sudo sonic-db-cli CONFIG_DB {{ 'hdel' if mapping_profile is safe else 'hset' }} {{ 'PORT_QOS_MAP|' ~ port }}
        dscp_to_tc_map{% if mapping_profile is not safe %} {{ mapping_profile }}{% endif %}
    verify: {run: *maps, shows: "dscp_to_tc_map {{ usual_mapping_profile }} under {{ port }}"}
  cable-length:
    doc: The cable length, in metres, that headroom is sized for.
    needs_window: true
    does: size the PFC headroom of {{ port }} for {{ value }} m of cable
    caution: A switch whose buffer model is not dynamic refuses this. There, change the port's CABLE_LENGTH in the database.
    run: ["sudo config interface cable-length {{ port }} {{ value }}m"]
    verify: {run: sonic-cfggen -d --var-json CABLE_LENGTH, shows: "{{ value }}m for {{ port }}"}
  watchdog:
    doc: The PFC watchdog, in milliseconds.
    does: turn the PFC watchdog on for {{ port }}
    run: ["sudo pfcwd start --action drop {{ port }} 200 --restoration-time 200"]
    undo: ["sudo pfcwd stop {{ port }}"]
    verify: {run: show pfcwd config, shows: "a row for {{ port }}"}
  mtu:
    doc: A port's MTU. A member takes that of its port channel.
    needs_window: true
    does: set the MTU of {{ qos_port }} to {{ value }}
    run:
      - >-
        {% if qos_port == port %}sudo config interface mtu {{ port }}{% else %}sudo sonic-db-cli CONFIG_DB hset
        {{ 'PORTCHANNEL|' ~ qos_port }} mtu{% endif %} {{ value }}
    verify: {run: "show interfaces status {{ qos_port }}", shows: "MTU {{ value }}"}
  fec:
    doc: A port's forward error correction.
    needs_window: true
    does: set FEC on {{ port }} to {{ value }}
    run: ["sudo config interface fec {{ port }} {{ {'off': 'none', 'baser': 'fc'}[value] or value }}"]
    verify: {run: "show interfaces status {{ port }}", shows: "the new FEC, and the link up"}
  roce-enabled:
    doc: No one command sets a switch up for RoCE.
    run: []
    otherwise: >-
      Give this switch the QoS of its peers: DSCP {{ dscp }} in class {{ class }}, PFC on priority
      {{ priority }}, and ECN on that queue, on every port that carries RoCE. `config qos reload` would replace all its QoS, and leave DSCP 26 lossy.
