# How SONiC spells each read. The database of counters is raw and whole, so a collector takes that,
# and a person is asked for the tables. The configuration is read table by table, since the whole
# of it holds secrets.
format: 1
reads:
  system:
    doc: Release, model and ASIC.
    forms:
      - {run: show version}
  version:
    doc: The host name, which its neighbours know it by.
    always: true
    forms:
      - {run: hostname}
  platform:
    doc: Model and serial number.
    always: true
    forms:
      - {run: show platform summary}
  interfaces:
    doc: State, speed, MTU, alias, port channel and LLDP neighbour of every port.
    forms:
      - run: [show interfaces status, show lldp table]
  roce-config: &qos
    doc: Each port's PFC and maps, each queue's ECN profile, and those maps and profiles.
    forms:
      - run:
          - sonic-cfggen -d --var-json WRED_PROFILE
          - sonic-cfggen -d --var-json QUEUE
          - sonic-cfggen -d --var-json PORT_QOS_MAP
          - sonic-cfggen -d --var-json DSCP_TO_TC_MAP
          - sonic-cfggen -d --var-json TC_TO_QUEUE_MAP
  qos-config: *qos
  port-qos: *qos
  port-pfc:
    doc: PFC and its watchdog on each port, with the cable length that its headroom is sized for.
    forms:
      - run:
          - sonic-cfggen -d --var-json PORT_QOS_MAP
          - sonic-cfggen -d --var-json CABLE_LENGTH
          - sonic-cfggen -d --var-json PFC_WD
  roce-counters:
    doc: Traffic, PFC frames, ECN marks and discards, by port and queue.
    counter: true
    watch: true
    forms:
      - &database {run: sonic-db-dump -n COUNTERS_DB -y, expect: COUNTERS_PORT_NAME_MAP}
      - run: [show pfc counters, show queue counters, show queue wredcounters, show priority-group drop counters]
        shown: true
  pause-counters:
    doc: PFC frames, by priority.
    counter: true
    forms: [*database, {run: show pfc counters, shown: true}]
  class-counters:
    doc: Traffic and discards, by queue.
    counter: true
    forms: [*database, {run: show queue counters, shown: true}]
  error-counters: &errors
    doc: Receive errors, oversize frames and uncorrected FEC codewords.
    counter: true
    forms: [*database, {run: [show interfaces counters, show interfaces counters fec-stats], shown: true}]
  error-totals: *errors
  watchdog:
    doc: How often the PFC watchdog has fired, and whether it is discarding now.
    counter: true
    forms: [*database, {run: show pfcwd stats, shown: true}]
  buffer-pools:
    doc: Size and watermark of each buffer pool.
    forms:
      - run: [sonic-cfggen -d --var-json BUFFER_POOL, show buffer_pool watermark]
  clock:
    doc: The switch's time and zone.
    forms:
      - {run: date}
