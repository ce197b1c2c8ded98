# Platforms that a report can name, though nothing of them is read. The first that fits is named.
- name: a Cisco switch that does not run NX-OS
  kind: switch
  detect:
    description: Cisco
- name: a Juniper switch
  kind: switch
  detect:
    description: Juniper|JUNOS
    commands: ^show class-of-service
    ports: ^(et|xe)-[0-9]+/
- name: a Dell OS10 switch
  kind: switch
  detect:
    description: OS10
- name: a switch of another make
  kind: switch
  detect:
    commands: ^sh(ow)? (int[a-z]*|lldp|version|running-config|tech-support|qos)\b
    ports: ^(Et|Eth|Ethernet|ethernet)[0-9]+/[0-9]

- name: an Intel NIC
  kind: nic
  detect:
    rdma_devices: ^(irdma|i40iw)
    drivers: ^(ice|i40e|idpf)$
- name: a Marvell NIC
  kind: nic
  detect:
    rdma_devices: ^qedr
    drivers: ^qede$
- name: an AMD Pensando NIC
  kind: nic
  detect:
    rdma_devices: ^ionic_
    drivers: ^ionic$
