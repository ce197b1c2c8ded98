format: 1
id: host-audit
title: Host audit
about: |
  The faults that no switch can see: in the adapter, its slot, its driver and the job. Every command only reads.
  Read the job's settings, limits and GIDs where the job runs: `--job-pid` does so for a process in a container. Benchmarks make traffic, so they are read when you supply their output and are never started.
when: [fabric.has_host_audit]

# The pass marks of a mesh's sign-off.
limits:
  accept_line_rate:
    value: 0.9
    doc: To pass a mesh, a NIC must send and receive at this share of its link. Zero leaves this out.
  accept_peers:
    value: 0.9
    doc: To pass a mesh, a NIC must reach this share of what the median NIC of its rail does. Zero leaves this out.
  accept_gbps:
    value: 0
    doc: To pass a mesh, a NIC must send and receive at this many Gb/s. Zero leaves this out.
  accept_latency:
    value: 100
    doc: To pass a mesh, a NIC's typical round trip must take at most this many microseconds. Zero leaves this out.
  accept_bad_runs:
    value: 0.05
    doc: >-
      To pass a mesh, a rail may have at most this share of slow, lossy or failed runs that no one host
      or NIC accounts for.

symptoms:
  failed-transfer:
    each: workload
    when: ["workload.transfer_error != ''"]
    summary: "had a transfer fail: {{ workload.transfer_error }}"
  slow-benchmark:
    each: workload
    when: [workload.senders == 1, workload.message_size >= limit.large_message, workload.share_of_line < limit.line_rate]
    summary: reached {{ workload.share_of_line | percent }} of its link in a benchmark
  no-rdma:
    each: workload
    when: ["workload.transport == 'socket'"]
    summary: runs its job over TCP
  absent-device:
    each: workload
    when: ["workload.absent_devices != ''"]
    summary: has a job that asks for {{ workload.absent_devices }}

steps:
  - title: RDMA devices
    question: Does every adapter have an RDMA device, and is its link up and clean?
    reads: [system, interfaces, rdma-links, rdma-devices, rdma-ports, link-settings, link-quality, kernel-log, modules]
    signatures: [rdma-device-missing, verbs-provider-mismatch, rdma-module-mismatch, adapter-unhealthy, link-down, link-errors, roce-disabled]
    covers:
      - &nics
        each: port
        where: [port.on_host, port.is_adapter, port.collected]
        known: [port.down]
        noun: NICs
    by_hand:
      - "`transport: InfiniBand` also appears on RoCE. `link_layer` tells the two apart."

  - title: Driver, firmware
    question: Are the driver and the firmware that run the ones that were installed?
    reads: [nic-driver, driver-release, driver-module, doca-packages, firmware]
    signatures: [driver-not-reloaded, firmware-not-activated, doca-profile-too-light, driver-end-of-life]
    covers:
      - &hosts
        each: device
        where: [device.is_host, device.collected]
        known: [device.driver_is_stale]
        noun: drivers
      - {<<: *nics, known: [port.firmware_pending]}
    by_hand:
      - An install is not finished until `openibd restart` and `mst restart` have run.
      - flint prints `FW Version(Running)` only when it differs from the stored version.

  - title: RDMA MTU
    question: Is the active MTU the adapter's maximum, and the same on every host?
    reads: [rdma-ports]
    signatures: [small-roce-mtu, mtu-mismatch]
    covers: [{<<: *nics, known: [port.active_mtu]}]
    by_hand:
      - An active MTU of 4096 needs an interface MTU of 4192. That is arithmetic, and no vendor's rule.

  - title: RoCE LAG
    question: Is each bond of RDMA ports offloaded as one device?
    reads: [bonds]
    signatures: [roce-lag-inactive, bond-member-down]
    covers:
      - {each: port, where: ["port.bond_mode != ''"], known: [port.bond_device_count], noun: bonds}
      - {<<: *hosts, skip: [device.bonds == 0], known: [device.bonds], noun: hosts}
    by_hand:
      - Check the RDMA device's name after every change to a bond. Only modes 1, 2 and 4 keep `mlx5_bond_0`.

  - title: PCIe
    question: Has each adapter its full width and speed, and a direct path to its GPU?
    reads: [pcie, acs, iommu]
    signatures: [pcie-degraded, pcie-acs-enabled]
    covers:
      - {<<: *nics, known: [port.pcie_below_maximum]}
      - {<<: *hosts, skip: [not device.has_gpu], known: [device.acs_redirects], noun: hosts for ACS}
    by_hand:
      - Without root, lspci prints `<access denied>` in place of the link. That is not a pass.
      - "`mlnx_tune -r` reports the same and writes a log in /tmp. Its output is read if you supply it. It has no profile for RoCE."

  - title: NUMA
    question: Does the job run beside its adapter?
    reads: [numa, job-affinity, gpu-topology]
    signatures: [numa-remote]
    covers:
      - &jobs
        each: workload
        where: ["workload.program == 'job'"]
        known: [workload.runs_near]
        noun: jobs

  - title: Job transport
    question: Does the job use RDMA, on ports of one kind, with memory that it may lock?
    reads: [job-defaults, job-settings, job-limits]
    signatures: [rdma-not-in-use, mixed-link-layers, memlock-too-low, bootstrap-interface-wrong, unknown-variable]
    covers:
      - {<<: *jobs, known: [workload.memlock]}
      - {each: workload, where: ["workload.program == 'job'"], known: [workload.transport], otherwise: no NCCL log}
    by_hand:
      - With NCCL_DEBUG=INFO, the line `Using network` says what the job chose. `Socket` is TCP.

  - title: GID and class
    question: Is the job's GID routable, and does its ToS lead to the lossless class?
    reads: [gids, job-settings, port-qos, port-pfc, traffic-class]
    signatures: [gid-unusable, gid-table-changed, traffic-in-wrong-class]
    covers:
      - {each: binding, where: [binding.workload.gid_index >= 0], known: [binding.gid_exists], noun: pinned GIDs}
      - {<<: *jobs, where: ["workload.program == 'job'", workload.has_settings], known: [workload.tos]}
    by_hand:
      - NCCL_IB_TC and `--tclass` take the whole ToS byte, which is four times the DSCP, plus 2 for ECN.

  - title: Reordering
    question: Do packets arrive out of order, and is the adapter set up to accept that?
    reads: [rdma-counters, firmware-settings, reordering-settings]
    signatures: [packet-reordering, retransmissions, queue-pair-errors]
    covers: [{<<: *nics, skip: [port.down, port.is_infiniband], known: [port.out_of_sequence]}]
    by_hand:
      - Out-of-order placement is supported with adaptive routing, which needs Spectrum switches.
      - One site reports that selective repeat alone places data out of order. No source gives a greatest depth of reordering.

  - title: Benchmarks
    question: Does one sender fill its link, with the same options at both ends?
    signatures: [transfer-failed, below-line-rate, collective-below-line-rate, benchmark-options-differ, high-latency, peer-not-reached, straggler, unknown-rdma-error]
    covers:
      - {each: workload, where: [workload.message_size >= limit.large_message, workload.senders == 1], known: [workload.share_of_line], noun: runs}
      - {each: workload, where: [workload.collective_size >= limit.large_collective, workload.collective_hosts > 1], known: [workload.collective_share], noun: collectives}
    by_hand:
      - "This loads the link. Run `ib_write_bw -d DEVICE -x GID -m 4096 -D 10 --report_gbits` on one host, and the same with its address on another."

  - title: Routes
    question: Can each port reach its peers' GIDs, and does it answer ARP only for itself?
    reads: [addresses, routes, route-rules, arp-settings]
    signatures: [no-route-to-peer, ports-share-subnet]
    covers: [{<<: *hosts, known: [device.shared_subnet], noun: hosts}]
    by_hand:
      - "`ip route get PEER from ADDRESS oif INTERFACE` shows the route that RoCE takes. A plain ping may leave by another port."

  - title: GPUDirect
    question: Can the adapters reach GPU memory?
    reads: [modules, gpu-driver]
    signatures: [gpudirect-unavailable]
    covers: [{<<: *hosts, skip: [not device.has_gpu], known: [device.peer_memory_loaded], noun: hosts}]
    by_hand:
      - "It takes nvidia_peermem, or else DMA-BUF with the open GPU driver. `lsmod` spells the name with an underscore."
