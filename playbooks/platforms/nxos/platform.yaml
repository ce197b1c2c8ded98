format: 1
name: Cisco NX-OS
kind: switch
detect:
  outputs: ^nxos-
  commands: ^sh(ow)? (queuing|running-config ipqos|int[a-z]* (.* )?priority-flow-control)
  description: NX-OS|Cisco Nexus
cli: {comment: "!"}
lacks: [roce-mode, pause-time, roce-counters]
jumbo_mtu: 9216
programs:
  show: [switchname, queuing, policy-map, class-map]
names:
  ports: ^Eth(ernet)?[0-9]+/[0-9/]+$
  management: ^(mgmt|Vlan|loopback|Tunnel|nve)
clear_counters: [clear counters, clear qos statistics]
roce: {priority: 3, dscp: 26, cnp_priority: 6, cnp_dscp: 48, control_priority: 7}
default_mode: lossless
# It has no modes: a switch with PFC on any port is taken for lossless. Nor has it defaults for
# RoCE, so these are the values of Cisco's own examples.
modes:
  lossless:
    lossless: true
    defaults: &lossless
      trust: dscp
      pfc-priority: "3"
      roce-priority: 3
      roce-class: 3
      ecn: true
      ecn-min: 150000
      ecn-max: 3000000
      ecn-probability: 7
      red: false
  lossy:
    lossless: false
    defaults: {<<: *lossless, pfc-priority: none}
