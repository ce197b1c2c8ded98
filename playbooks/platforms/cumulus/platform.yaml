format: 1
name: Cumulus Linux
kind: switch
assumed: true
detect:
  outputs: ^nv-
  commands: ^(sudo )?(nv (show|config) |net show )
  description: Cumulus
  ports: ^swp[0-9]
json_suffix: -o json
busy: temporarily unavailable
jumbo_mtu: 9216
archive: {name: cl_support, outputs: support}
programs:
  nv: [show, check, config show, config find]
  netq: [show, check]
  what-just-happened: []
names:
  front_panel: swp
  management: ^(eth|lo$|mgmt$)
  peer_link: peerlink
  global_profile: default-global
  roce_pool: "3"
  factory: cumulus
clear_counters:
  - nv action clear interface {port} counters
  - nv action clear interface {port} qos roce counters

roce: {priority: 3, dscp: 26, cnp_priority: 6, cnp_dscp: 48, control_priority: 7}
default_mode: lossless
# What `nv set qos roce mode MODE` gives, by the Cumulus Linux 5.18 User Guide.
modes:
  lossless:
    lossless: true
    pools: {roce: roce-lossless, other: default-lossy}
    defaults: &lossless
      trust: pcp,dscp
      pfc-priority: "3"
      pfc-rx: true
      pfc-tx: true
      roce-priority: 3
      roce-class: 3
      roce-scheduler: dwrr-50
      cnp-priority: 6
      cnp-class: 6
      cnp-scheduler: strict
      ecn: true
      ecn-min: 150000
      ecn-max: 1500000
      ecn-probability: 100
      red: false
      roce-pool: 50
  lossy:
    lossless: false
    pools: {roce: roce-lossy, other: default-lossy}
    defaults: {<<: *lossless, pfc-priority: none, pfc-rx: false, pfc-tx: false}
  lossless-single-ipool:
    lossless: true
    unchecked: true
    defaults: {<<: *lossless, roce-pool: 100}
  dci-1:
    lossless: true
    unchecked: true
    defaults: {<<: *lossless, roce-scheduler: dwrr-33, roce-pool: 99}
  lossy-multi-tc:
    lossless: false
    unchecked: true
    defaults:
      trust: pcp,dscp
      pfc-priority: none
      pfc-rx: false
      pfc-tx: false
      ecn-min: 150000
      ecn-max: 1500000
