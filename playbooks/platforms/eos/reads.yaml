# How EOS spells each read. JSON is asked for where no sample of the text is known.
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
      - {run: show hostname}
  interfaces:
    doc: State, speed, MTU, port channel and LLDP neighbour of every port.
    forms:
      - run: [show interfaces, show lldp neighbors]
  roce-config: &qos
    doc: Trust, maps, PFC and ECN, with the secrets left out by the switch. It needs `enable`.
    forms:
      - {run: show running-config sanitized}
  qos-config: *qos
  port-qos: *qos
  port-pfc: *qos
  roce-counters:
    doc: Traffic, discards, PFC frames and ECN marks.
    counter: true
    watch: true
    forms:
      - run:
          - show interfaces
          - show priority-flow-control counters | json
          - show qos interfaces ecn counters queue | json
          - show interfaces counters queue detail | json
  pause-counters:
    doc: PFC frames, of all priorities together.
    counter: true
    forms:
      - {run: show priority-flow-control counters | json}
  class-counters:
    doc: Traffic and discards, by queue.
    counter: true
    forms:
      - {run: show interfaces counters queue detail | json}
  error-counters: &errors
    doc: FCS, symbol and oversize errors.
    counter: true
    forms:
      - {run: show interfaces counters errors}
  error-totals: *errors
  watchdog:
    doc: How often the PFC watchdog has fired.
    counter: true
    forms:
      - {run: show priority-flow-control counters watchdog | json}
  link-pause:
    doc: 802.3x link pause.
    forms:
      - {run: show interfaces flow-control | json}
  optics:
    doc: Optical power of every port.
    forms:
      - {run: show interfaces transceiver}
  clock:
    doc: The switch's time.
    forms:
      - {run: show clock}
