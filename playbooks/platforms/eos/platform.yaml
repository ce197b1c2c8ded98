format: 1
name: Arista EOS
kind: switch
detect:
  outputs: ^eos-
  commands: ^sh(ow)? (priority-flow-control (counters|status)|qos (interfaces|maps)|queue-monitor)
  description: Arista
cli: {comment: "!"}
lacks: [roce-mode, pause-time, roce-counters]
jumbo_mtu: 9214
programs:
  show: [hostname, priority-flow-control, qos, running-config, port-channel, tech-support]
names:
  ports: ^Ethernet[0-9/]+$
  management: ^(Management|Vlan|Loopback|Vxlan)
clear_counters: [clear counters, clear priority-flow-control counters]
roce: {priority: 3, dscp: 26, cnp_priority: 6, cnp_dscp: 48, control_priority: 7}
default_mode: lossless
# It has no modes: a switch with PFC on any port is taken for lossless. Nor has it defaults for
# RoCE, so these are the values of Arista's own examples.
modes:
  lossless:
    lossless: true
    defaults: &lossless
      trust: dscp
      pfc-priority: "3"
      roce-priority: 3
      roce-class: 3
      ecn: true
      ecn-min: 256000
      ecn-max: 512000
      ecn-probability: 100
      red: false
  lossy:
    lossless: false
    defaults: {<<: *lossless, pfc-priority: none}
