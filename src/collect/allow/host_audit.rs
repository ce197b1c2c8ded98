//! What the host playbooks may also send to a host. Each may also start with `sudo -n `.
//!
//! Left out on purpose: perftest, `rping` and `ping` make traffic; `mlnx_tune -r` writes a log;
//! `cma_roce_tos` may mount configfs; `mst start` loads modules.

pub const SHAPES: &[&str] = &[
    "ibv_devices",
    "ibv_devinfo -v",
    "ls /sys/class/infiniband",
    "grep -H PCI_SLOT_NAME /sys/class/infiniband/*/device/uevent",
    "ip address show",
    "dmesg | grep -E 'mlx[45]|infiniband'",
    "journalctl -k -b --no-pager | grep -E 'mlx[45]|infiniband'",
    "ofed_info -s",
    "modinfo mlx5_core",
    "grep -H . /sys/module/mlx5_core/*version",
    "dpkg -l 'doca-*'",
    "rpm -qa 'doca-*'",
    "devlink dev info",
    "flint -d {pci} q",
    "mstflint -d {pci} q",
    "mlxconfig -d {pci} -e q",
    "mstconfig -d {pci} -e q",
    "mlxreg -d {pci} --reg_name ROCE_ACCL --get",
    "mstreg -d {pci} --reg_name ROCE_ACCL --get",
    "nsenter -t {pid} -n ibv_devinfo -v",
    r"grep -zE '^(NCCL|UCX|NVSHMEM)_' /proc/{pid}/environ | tr '\0' '\n'",
    "grep -s ^NCCL_ /proc/{pid}/root/etc/nccl.conf",
    "cat /proc/{pid}/limits",
    "ulimit -l",
    "grep _allowed_list /proc/{pid}/status",
    "grep -H . /sys/class/infiniband/{rdma}/device/numa_node /sys/class/infiniband/{rdma}/device/local_cpulist",
    "lspci -vvv | grep -E '^[0-9a-f]|ACSCtl'",
    "nvidia-smi topo -m",
    "ovs-vswitchd --version",
    "ovs-vsctl --timeout=10 --columns=name,type,mtu,mtu_request,statistics list Interface",
    "ovs-appctl --timeout=10 netdev-doca/get-mempool-info",
    "ovs-appctl --timeout=10 netdev-dpdk/get-mempool-info",
    "ovs-appctl --timeout=10 dpctl/dump-flows -m | grep dst=4791",
    "ibstat",
    "sminfo -C {rdma} -P {rdma_port}",
    "iblinkinfo",
    "ibnetdiscover",
    "perfquery -C {rdma} -P {rdma_port}",
    "grep -H . /sys/class/infiniband/{rdma}/ports/{rdma_port}/counters/*",
];

#[cfg(test)]
mod tests {
    use crate::collect::allow::{Policy, ReadOnly};

    #[test]
    fn no_neighbouring_form_that_writes_loads_or_leaks_is_allowed() {
        for command in [
            "cat /proc/1/environ",
            "nsenter -t 1 -n -m ibv_devinfo -v",
            "perfquery -C mlx5_0 -P 1 -R",
            "sminfo -C mlx5_0 -P 1 -s 2",
            "mlxconfig -d 3b:00.0 -e set ROCE_CONTROL=1",
            "mstflint -d 3b:00.0 -i fw.bin burn",
            "dmesg -C",
            "ib_write_bw -d mlx5_0",
            "mlnx_tune -r",
        ] {
            assert!(!ReadOnly.allows(command), "{command}");
        }
    }
}
