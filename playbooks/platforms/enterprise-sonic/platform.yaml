format: 1
name: Enterprise SONiC
kind: switch
# Its shell prints the community's outputs too, so this folder must sort before that one.
detect:
  outputs: ^enterprise-sonic-
  commands: ^(sudo )?sonic-cli\b
  description: SONiC.*Enterprise|Enterprise.*SONiC
cli: {comment: "!"}
lacks: [roce-mode, pause-time, roce-counters]
polled_every: 10
jumbo_mtu: 9100
programs:
  show: [qos, running-configuration, PortChannel]
  sonic-cli: []
names:
  front_panel: Ethernet
  ports: ^(Ethernet[0-9]+|Eth[0-9]+/[0-9/]+|etp[0-9]+[a-h]?|[a-z]+GigE[0-9/]+)$
  management: ^(eth[0-9]|Management|Vlan|Loopback|Ethernet-)
  factory: sonic
clear_counters: [clear counters interface all]
roce: {priority: 3, dscp: 26, cnp_priority: 6, cnp_dscp: 48, control_priority: 7}
default_mode: lossless
# It has no modes: a switch with PFC on any port is taken for lossless. The defaults are what
# `roce enable` gives, by Broadcom's RoCEv2 design document.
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
