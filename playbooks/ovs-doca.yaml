format: 1
id: ovs-doca
title: OVS-DOCA loses large frames
about: |
  For hosts whose RDMA passes through OVS-DOCA, where small messages work and large ones move nothing. Every command only reads.
  The first frame of each flow must reach ovs-vswitchd before the flow can be offloaded. If it does not fit a buffer, the flow never starts.
when: [fabric.has_ovs]

steps:
  - title: Version
    question: Is this a release that reuses a pool whatever its MTU?
    reads: [system, ovs-version]
    covers:
      - &hosts
        each: device
        where: [device.has_ovs]
        known: [device.ovs_version]
        noun: hosts
    by_hand:
      - 3.5.0052 does, and 3.3.0040 does not. The source of 3.4.0040 has the same code as 3.5.

  - title: Unread frames
    question: Did OVS read every frame that the NIC steered to it?
    reads: [ovs-ports]
    symptoms: [unread-frames]
    covers: [{each: ovs_port, where: [ovs_port.uses_pool], known: [ovs_port.unread], noun: ports}]
    by_hand:
      - "`rx_packets` should equal the sum of `rx_qN_packets`. Divide the missing bytes by the missing frames: about 4,200 is RoCE."

  - title: Flows
    question: Is there a RoCE flow that carries full-size frames?
    reads: [ovs-flows]
    covers:
      - {<<: *hosts, known: [device.ovs_flow_size]}
      - {each: device, where: [device.has_ovs], when: [device.ovs_flow_size > limit.small_buffer], otherwise: only small flows}
    by_hand:
      - Flows of about 150 bytes a packet, and none for the data, mean that the data's first frame never arrived.

  - title: Buffer pools
    question: Is there a pool whose buffers hold a frame of the ports' MTU?
    reads: [ovs-pools]
    signatures: [ovs-mempool-too-small]
    covers: [{<<: *hosts, known: [device.ovs_frame_room, device.ovs_mtu]}]
    by_hand:
      - "`elt_size` is 2944 for an MTU of 1500, 10112 for 9000 and 11136 for 9216. The fault is to have no large pool."

symptoms:
  unread-frames:
    each: ovs_port
    when: [ovs_port.unread > limit.unread_frames]
    matters: [ovs_port.unread_size > limit.small_buffer]
    summary: has {{ ovs_port.unread | count }} frames that OVS never read
