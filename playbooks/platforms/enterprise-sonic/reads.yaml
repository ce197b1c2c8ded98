# How Enterprise SONiC spells each read. A login lands in a shell or in the CLI, so each has forms
# for both, and a person is given the CLI's. Only the database has the drops of a priority group.
format: 1
reads:
  system:
    doc: Release, model and serial number.
    forms:
      - {run: show version}
  version:
    doc: The host name, which its neighbours know it by.
    always: true
    forms:
      - {run: hostname}
  interfaces:
    doc: State, speed, MTU, other name and LLDP neighbour of every port.
    forms:
      - run:
          - sonic-cli -c "show interface status | no-more"
          - sonic-cli -c "show lldp table | no-more"
      - run:
          - show interface status | no-more
          - show lldp table | no-more
        shown: true
  roce-config: &qos
    doc: Each port's PFC and maps, each queue's ECN policy, and those maps and policies.
    forms:
      - run:
          - sonic-cfggen -d --var-json WRED_PROFILE
          - sonic-cfggen -d --var-json QUEUE
          - sonic-cfggen -d --var-json PORT_QOS_MAP
          - sonic-cfggen -d --var-json DSCP_TO_TC_MAP
          - sonic-cfggen -d --var-json TC_TO_QUEUE_MAP
      - run:
          - sonic-cli -c "show qos wred-policy | no-more"
          - sonic-cli -c "show qos map dscp-tc | no-more"
          - sonic-cli -c "show qos map tc-queue | no-more"
          - sonic-cli -c "show running-configuration interface | no-more"
      - run:
          - show qos wred-policy | no-more
          - show qos map dscp-tc | no-more
          - show qos map tc-queue | no-more
          - show running-configuration interface | no-more
        shown: true
  qos-config: *qos
  port-qos: *qos
  port-pfc:
    doc: PFC and its watchdog on each port, with the cable length that its headroom is sized for.
    forms:
      - run:
          - sonic-cfggen -d --var-json PORT_QOS_MAP
          - sonic-cfggen -d --var-json CABLE_LENGTH
          - sonic-cfggen -d --var-json PFC_WD
      - run:
          - sonic-cli -c "show running-configuration interface | no-more"
      - run:
          - show running-configuration interface | no-more
        shown: true
  roce-counters: &counters
    doc: Traffic, PFC frames, ECN marks and discards, by port and queue.
    counter: true
    watch: true
    forms:
      - &database {run: sonic-db-dump -n COUNTERS_DB -y}
      - run:
          - sonic-cli -c "show qos interface Ethall priority-flow-control statistics | no-more"
          - sonic-cli -c "show queue counters | no-more"
          - sonic-cli -c "show queue wred-ecn counters | no-more"
          - sonic-cli -c "show interface counters | no-more"
      - run:
          - show qos interface Ethall priority-flow-control statistics | no-more
          - show queue counters | no-more
          - show queue wred-ecn counters | no-more
          - show interface counters | no-more
        shown: true
  pause-counters: *counters
  class-counters: *counters
  error-counters: &errors
    doc: Receive errors and oversize frames.
    counter: true
    forms:
      - *database
      - run:
          - sonic-cli -c "show interface counters | no-more"
      - run:
          - show interface counters | no-more
        shown: true
  error-totals: *errors
  watchdog:
    doc: How often the PFC watchdog has fired.
    counter: true
    forms:
      - *database
      - run:
          - sonic-cli -c "show qos interface Ethall queue all priority-flow-control watchdog-statistics | no-more"
      - run:
          - show qos interface Ethall queue all priority-flow-control watchdog-statistics | no-more
        shown: true
  buffer-pools:
    doc: The size of each buffer pool.
    forms:
      - {run: sonic-cfggen -d --var-json BUFFER_POOL}
      - run:
          - sonic-cli -c "show buffer pool | no-more"
      - run:
          - show buffer pool | no-more
        shown: true
  clock:
    doc: The switch's time and zone.
    forms:
      - {run: show clock}
