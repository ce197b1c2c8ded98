format: 1
name: SONiC
kind: switch
detect:
  outputs: ^sonic-
  commands: ^(sudo )?(sonic-(cfggen|db|clear)|pfcstat|pfcwd|portstat|show (pfc|pfcwd|priority-group|techsupport)\b)
  description: SONiC
  ports: ^(Ethernet[0-9]+$|etp[0-9])
# Some ASICs do count the time for which a port with a watchdog is paused, and that is used.
lacks: [roce-mode, pause-time, roce-counters]
polled_every: 10
jumbo_mtu: 9100
archive:
  name: sonic_dump
  # Its tables of counters are left out: the database has the same, with times and uncleared.
  members:
    dump/version: show version
    dump/platform.summary: show platform summary
    dump/interface.status: show interfaces status
    dump/lldpctl: lldpctl
    dump/CONFIG_DB.json: sonic-db-dump -n CONFIG_DB -y
    dump/COUNTERS_DB_1.json: &counters sonic-db-dump -n COUNTERS_DB -y
    dump/COUNTERS_DB.json: *counters
    dump/COUNTERS_DB_2.json: *counters
programs:
  show: [version, clock, interface, interfaces, lldp, ecn, pfc, pfcwd, queue, priority-group, mmu, buffer, buffer_pool]
  counterpoll: [show]
  sonic-cfggen: []
  sonic-clear: [counters, pfccounters, queuecounters]
  sonic-db-dump: []
names:
  front_panel: Ethernet
  ports: ^(Ethernet[0-9]+|Eth[0-9]+/[0-9/]+|etp[0-9]+[a-h]?|[a-z]+GigE[0-9/]+)$
  management: ^(eth[0-9]|Management|Vlan|Loopback|Ethernet-)
  factory: sonic
clear_counters: [sonic-clear counters, sonic-clear pfccounters, sonic-clear queuecounters]
roce: {priority: 3, dscp: 26, cnp_priority: 6, cnp_dscp: 48, control_priority: 7}
default_mode: lossless
# It has no modes: a switch with PFC on any port is taken for lossless. The defaults are those of
# the stock template, but for its map, which leaves DSCP 26 lossy.
modes:
  lossless:
    lossless: true
    defaults: &lossless
      trust: dscp
      pfc-priority: "3,4"
      roce-priority: 3
      roce-class: 3
      ecn: true
      ecn-min: 1048576
      ecn-max: 2097152
      ecn-probability: 5
      red: false
  lossy:
    lossless: false
    defaults: {<<: *lossless, pfc-priority: none}
