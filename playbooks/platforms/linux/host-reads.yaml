# The reads of the host playbooks. A form with {pid} is sent only with `--job-pid`.
format: 1
reads:
  rdma-devices:
    doc: The names of all RDMA devices.
    forms:
      - {run: ibv_devices}
      - {run: ls /sys/class/infiniband}

  pci-addresses:
    doc: The PCI address of each RDMA device, which an InfiniBand port has no interface to give.
    forms:
      - {run: "grep -H PCI_SLOT_NAME /sys/class/infiniband/*/device/uevent"}

  kernel-log:
    doc: What the adapter's driver has logged since boot.
    forms:
      - {run: "dmesg | grep -E 'mlx[45]|infiniband'", root: true}
      - {run: "journalctl -k -b --no-pager | grep -E 'mlx[45]|infiniband'"}

  driver-release:
    doc: The installed MLNX_OFED or DOCA-OFED release.
    forms:
      - {run: ofed_info -s}

  driver-module:
    doc: The driver on disk and the driver that is loaded.
    forms:
      - run: [modinfo mlx5_core, "grep -H . /sys/module/mlx5_core/*version"]

  doca-packages:
    doc: The DOCA-Host profile, and the version of OVS-DOCA.
    forms:
      - {run: "dpkg -l 'doca-*'"}
      - {run: "rpm -qa 'doca-*'"}

  firmware:
    doc: The firmware that runs, the firmware in flash, and the PSID.
    scope: nic
    forms:
      - {run: devlink dev info}
      - {run: "mstflint -d {pci} q", root: true, shown: true}
      - {run: "flint -d {pci} q", root: true}

  firmware-settings:
    doc: Whether the firmware allows RoCE, selective repeat and adaptive routing.
    scope: nic
    forms:
      - {run: "mlxconfig -d {pci} -e q", root: true}
      - {run: "mstconfig -d {pci} -e q", root: true}

  reordering-settings:
    doc: Whether adaptive routing or selective repeat is forced on.
    scope: nic
    forms:
      - {run: "mlxreg -d {pci} --reg_name ROCE_ACCL --get", root: true}
      - {run: "mstreg -d {pci} --reg_name ROCE_ACCL --get", root: true}

  gids:
    doc: The GID tables, as the job's network namespace sees them.
    forms:
      # The host's own program: nothing from the container's file system is run.
      - {run: "nsenter -t {pid} -n ibv_devinfo -v", root: true}
      - {run: ibv_devinfo -v, shown: true}

  job-defaults:
    doc: The NCCL variables that the job's own /etc/nccl.conf sets, which its environment overrides.
    forms:
      - {run: "grep -s ^NCCL_ /proc/{pid}/root/etc/nccl.conf", root: true}

  job-settings:
    doc: The job's NCCL and UCX variables. The rest of its environment stays on the host.
    forms:
      - run: 'grep -zE ''^(NCCL|UCX|NVSHMEM)_'' /proc/{pid}/environ | tr ''\0'' ''\n'''
        root: true
      - run: 'grep -zE ''^(NCCL|UCX|NVSHMEM)_'' /proc/{pid}/environ | tr ''\0'' ''\n'''

  job-limits:
    doc: How much memory the job may lock.
    forms:
      - {run: "cat /proc/{pid}/limits"}
      - {run: ulimit -l, shown: true}

  job-affinity:
    doc: The CPUs and memory that the job may use.
    forms:
      - {run: "grep _allowed_list /proc/{pid}/status"}

  numa:
    doc: The NUMA node and the CPUs nearest an adapter.
    scope: nic
    forms:
      - run: "grep -H . /sys/class/infiniband/{rdma}/device/numa_node /sys/class/infiniband/{rdma}/device/local_cpulist"

  acs:
    doc: Which PCIe bridges redirect peer-to-peer traffic, and whether there are GPUs.
    forms:
      - {run: "lspci -vvv | grep -E '^[0-9a-f]|ACSCtl'", root: true}

  gpu-topology:
    doc: The PCIe path from each GPU to each adapter.
    forms:
      - {run: nvidia-smi topo -m}

  ovs-version:
    doc: The build of Open vSwitch.
    forms:
      - {run: ovs-vswitchd --version}

  ovs-ports:
    doc: Each OVS port's MTU, and the frames steered to it and read from it.
    forms:
      - {run: "ovs-vsctl --timeout=10 --columns=name,type,mtu,mtu_request,statistics list Interface", root: true}

  ovs-pools:
    doc: The buffer pools that OVS receives into.
    forms:
      - {run: ovs-appctl --timeout=10 netdev-doca/get-mempool-info, root: true}
      - {run: ovs-appctl --timeout=10 netdev-dpdk/get-mempool-info, root: true}

  ovs-flows:
    doc: The datapath's RoCE flows.
    forms:
      - {run: "ovs-appctl --timeout=10 dpctl/dump-flows -m | grep dst=4791", root: true}

  infiniband-ports:
    doc: State, rate, LID and GUID of every RDMA port.
    forms:
      - {run: ibstat}
      - {run: ibv_devinfo -v}

  addresses:
    doc: The addresses of every interface, IPoIB included.
    forms:
      - {run: ip address show}

  subnet-manager:
    doc: The subnet manager that a port hears.
    scope: nic
    forms:
      - {run: "sminfo -C {rdma} -P {rdma_port}", root: true}

  subnet:
    doc: Every node and link of the subnet.
    forms:
      - {run: iblinkinfo, root: true}
      - {run: ibnetdiscover, root: true}

  infiniband-counters:
    doc: Symbol errors, receive errors and link recoveries.
    scope: nic
    counter: true
    forms:
      # Without -x, since the extended counters may leave the errors out.
      - {run: "perfquery -C {rdma} -P {rdma_port}", root: true}
      - {run: "grep -H . /sys/class/infiniband/{rdma}/ports/{rdma_port}/counters/*"}
