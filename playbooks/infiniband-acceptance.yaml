format: 1
id: infiniband-acceptance
title: InfiniBand acceptance
about: |
  From a bare adapter to a subnet that is known to work. Every command only reads.
  The last two steps make traffic, so they are read when you supply their output and are never started. Run them inside the window, so that the error counters are read before and after.
when: [fabric.has_infiniband]

steps:
  - title: Driver
    question: Did the driver attach, and give each adapter an RDMA device?
    reads: [system, rdma-links, rdma-devices, kernel-log]
    signatures: [rdma-device-missing, driver-not-reloaded]
    covers:
      - &hosts
        each: device
        where: [device.is_host, device.collected]
        known: [device.rdma_devices]
        noun: hosts
    by_hand:
      - Take the device's name from `rdma link`. Do not work it out from the slot.

  - title: Firmware
    question: Does each adapter run the firmware in its flash, and the same as others with its PSID?
    reads: [rdma-ports, pci-addresses, firmware]
    signatures: [firmware-not-activated, firmware-behind]
    covers:
      - &ports
        each: port
        where: [port.is_infiniband]
        known: [port.psid, port.firmware_pending]
        noun: ports
    by_hand:
      - Choose an image by PSID, back up the flash first, and power the host off afterwards.

  - title: Link
    question: Is every port's link up?
    reads: [infiniband-ports]
    signatures: [link-down]
    covers: [{<<: *ports, known: [port.down]}]
    by_hand:
      - Polling is the cable or the switch port. Initializing is a good link with no subnet manager.

  - title: Subnet manager
    question: Is there exactly one master, and has it given every port a LID?
    reads: [subnet-manager]
    signatures: [no-subnet-manager, several-subnet-managers]
    covers:
      - &up
        each: port
        where: [port.is_infiniband]
        skip: [port.down]
        known: [port.lid, port.manager_answers]
        noun: ports
    by_hand:
      - A LID of 65535 is as unassigned as 0.

  - title: Topology and rate
    question: Does the subnet show every host, with every link at its full rate?
    reads: [subnet]
    signatures: [host-not-in-subnet, link-below-rate]
    covers:
      - {each: device, where: [device.infiniband_ports > 0], known: [device.in_subnet], noun: hosts}
      - {<<: *up, known: [port.speed]}

  - title: IPoIB
    question: Is each IPoIB interface up, with an address? rdma_cm needs one.
    reads: [addresses]
    covers:
      - {each: port, where: [port.is_ipoib], when: [port.up], known: [port.address], noun: interfaces}

  - title: Error counters
    question: Did any port count errors?
    reads: [infiniband-counters]
    signatures: [link-errors]
    covers: [{<<: *up, known: [port.infiniband_errors]}]
    by_hand:
      - "`perfquery -x` may list no error counters, so read plain `perfquery`. `-R` clears them: leave it out."

  - title: rping
    question: Does a checked exchange through rdma_cm succeed?
    signatures: [transfer-failed, peer-not-reached]
    covers: [{each: workload, where: ["workload.program == 'rping'"], known: [workload.answered], noun: runs}]
    by_hand:
      - Run `rping -s -a ADDRESS -v` on one host, and `rping -c -a ADDRESS -v -C 1000` on another.

  - title: Latency, bandwidth
    question: Are small messages quick, and do large ones fill the link?
    signatures: [high-latency, below-line-rate, benchmark-options-differ]
    covers:
      - {each: workload, where: [workload.latency > 0], noun: latency runs}
      - {each: workload, where: [workload.bandwidth >= 0], known: [workload.share_of_line], noun: bandwidth runs}
    by_hand:
      - Run `ib_write_lat -d DEVICE -F` and `ib_write_bw -d DEVICE -F --report_gbits` on one host, and each with its name on another.
      - perftest's MB are MiB, so 4454 MB/sec is 37.4 Gb/s.
