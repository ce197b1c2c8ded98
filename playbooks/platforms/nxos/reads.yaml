# How NX-OS spells each read.
format: 1
reads:
  system:
    doc: Host name, release, model and serial number.
    forms:
      - {run: show version}
  interfaces: &interfaces
    doc: State, speed, MTU, link pause, port channel and LLDP neighbour of every port.
    forms:
      - run: [show interface, show lldp neighbors]
  link-pause: *interfaces
  roce-config: &qos
    doc: The policies that classify, pause and mark, and whether PFC is in force on each port.
    forms:
      - run: [show running-config ipqos, show interface priority-flow-control]
  qos-config: *qos
  port-qos: *qos
  port-pfc:
    doc: Whether PFC is in force on each port, and on which priorities.
    forms:
      - {run: show interface priority-flow-control}
  roce-counters:
    doc: Traffic, discards, PFC frames and ECN marks, by port and queue.
    counter: true
    watch: true
    forms:
      - run: [show queuing, show interface priority-flow-control, show interface]
  pause-counters:
    doc: PFC frames, of all priorities together.
    counter: true
    forms:
      - {run: show interface priority-flow-control}
  class-counters:
    doc: Traffic and discards, by queue.
    scope: port
    counter: true
    forms:
      - {run: show queuing}
      - {run: "show queuing interface {port}"}
  error-counters: &errors
    doc: FCS, stomped, symbol and oversize errors.
    counter: true
    forms:
      - {run: show interface counters errors}
  error-totals: *errors
  watchdog:
    doc: Whether the PFC watchdog is on, and how often it has shut a queue.
    counter: true
    forms:
      - {run: show queuing pfc-queue detail}
  clock:
    doc: The switch's time and zone.
    forms:
      - {run: show clock}
