//! NCCL and UCX settings and logs.

use crate::{devinfo, on, replay};

fn gids(device: &str, addressed: bool) -> String {
    let rows = [
        "0\tfe80:0000:0000:0000:0000:00ff:fe00:0001\t\t\tv1",
        "1\tfe80:0000:0000:0000:0000:00ff:fe00:0001\t\t\tv2",
        "4\t0000:0000:0000:0000:0000:ffff:c000:0201\t192.0.2.1\tv1",
        "5\t0000:0000:0000:0000:0000:ffff:c000:0201\t192.0.2.1\tv2",
    ];
    rows[..if addressed { 4 } else { 2 }]
        .iter()
        .map(|row| format!("{device}\t1\t{row}\teth2\n"))
        .collect()
}

fn pinned(settings: &str, table: &str) -> crate::Report {
    replay(&(on("n1", &format!("export {settings}"), "") + &on("n1", "show_gids", table)))
}

#[test]
fn an_absent_v1_or_link_local_gid_is_replaced_by_the_routable_one() {
    let table = gids("mlx5_0", true);
    for (index, why) in [(3, "does not exist"), (4, "RoCE v1"), (1, "link-local")] {
        pinned(&format!("UCX_IB_GID_INDEX={index}"), &table)
            .finds(&["fault gid-unusable n1:mlx5_0"])
            .says(why)
            .says("export UCX_IB_GID_INDEX=5");
    }
    pinned("NCCL_IB_GID_INDEX=5", &table).finds(&[]);
}

#[test]
fn only_the_ports_that_the_job_uses_need_its_gid() {
    let table = gids("mlx5_0", true) + &gids("mlx5_1", false);
    pinned("NCCL_IB_GID_INDEX=5 NCCL_IB_HCA=^mlx5_1", &table).finds(&[]);
    pinned("NCCL_IB_GID_INDEX=5", &table).finds(&["warning gid-unusable n1:mlx5_1"]);
    pinned("NCCL_IB_GID_INDEX=5 NCCL_IB_HCA=mlx5_1", &table)
        .finds(&["fault gid-unusable n1:mlx5_1"]);
}

#[test]
fn a_filtered_table_does_not_show_that_a_gid_is_absent() {
    let paste = on("n1", "export NCCL_IB_GID_INDEX=5", "")
        + &on("n1", "show_gids | head -4", &gids("mlx5_0", false));
    assert!(replay(&paste).finds(&[]).asks_for("ibv_devinfo -v"));
}

#[test]
fn sockets_are_a_fault_only_between_hosts() {
    let log = |nodes| {
        format!(
            "n1:7:9 [0] NCCL INFO NCCL_IB_DISABLE set by environment to 1.\nn1:7:9 [0] NCCL INFO Using network Socket\n\
             n1:7:9 [0] NCCL INFO comm 0x1 rank 0 nRanks 8 nNodes {nodes} localRanks 4\n"
        )
    };
    replay(&log(2)).finds(&["fault rdma-not-in-use n1"]).says("unset NCCL_IB_DISABLE");
    replay(&log(1)).finds(&[]);
}

#[test]
fn mixed_link_layers_are_seen_in_the_log_or_in_the_ports() {
    let log = "n1:7:9 [0] NCCL INFO NET/IB : Using [0]mlx5_0:1/IB [1]mlx5_1:1/IB [2]mlx5_2:1/RoCE [RO]; OOB eth0\n";
    replay(log).finds(&["fault mixed-link-layers n1"]).says("NCCL_IB_HCA='=mlx5_0,mlx5_1'");
    let ports = on(
        "n1",
        "ibv_devinfo",
        &(devinfo("mlx5_0", "InfiniBand", 4096) + &devinfo("mlx5_2", "Ethernet", 4096)),
    );
    replay(&(on("n1", "env", "NCCL_IB_HCA=mlx5\n") + &ports))
        .finds(&["fault mixed-link-layers n1"]);
    replay(&(on("n1", "env", "NCCL_IB_HCA=mlx5_2\n") + &ports)).finds(&[]);
}

#[test]
fn a_failed_registration_confirms_a_low_limit_and_a_high_one_clears_it() {
    let failure = on(
        "n1",
        "tail job.log",
        "n1:7:9 [0] ibvwrap.cc:2 NCCL WARN Call to ibv_reg_mr failed with error Cannot allocate memory\n",
    );
    let with = |limit| replay(&(on("n1", "ulimit -l", limit) + &failure));
    with("8192\n").finds(&["fault memlock-too-low n1"]).says("8 MB");
    with("unlimited\n").finds(&["fault transfer-failed n1"]);
}

#[test]
fn a_job_that_names_a_port_which_joined_a_lag_is_given_the_new_name() {
    let paste = on("n1", "ibdev2netdev", "mlx5_bond_0 port 1 ==> bond0 (Up)\n")
        + &on("n1", "env | grep NCCL", "NCCL_IB_HCA=mlx5_0,mlx5_1\n");
    replay(&paste).finds(&["fault rdma-device-missing n1"]).says("export NCCL_IB_HCA=mlx5_bond_0");
}

#[test]
fn a_job_s_tos_is_judged_against_the_priority_that_has_pfc() {
    let nic = on("n1", "ibdev2netdev", "mlx5_0 port 1 ==> eth2 (Up)\n")
        + &on(
            "n1",
            "dcb pfc show dev eth2",
            "prio-pfc 0:off 1:off 2:off 3:off 4:off 5:on 6:off 7:off\n",
        );
    let with = |tos| replay(&(nic.clone() + &on("n1", &format!("NCCL_IB_TC={tos} ./train"), "")));
    with(106).finds(&["fault traffic-in-wrong-class n1:eth2"]).says("export NCCL_IB_TC=170");
    with(162).finds(&[]);
    replay(&on("n1", "export NCCL_IB_TC=26", ""))
        .finds(&["warning traffic-in-wrong-class n1"])
        .says("106");
}

#[test]
fn pinning_is_remote_only_when_no_cpu_is_near() {
    let nic = on("n1", "cat /sys/class/infiniband/mlx5_0/device/local_cpulist", "32-63\n");
    let with = |cpus| {
        replay(
            &(nic.clone()
                + &on(
                    "n1",
                    "taskset -cp 77",
                    &format!("pid 77's current affinity list: {cpus}\n"),
                )),
        )
    };
    with("0-31").finds(&["warning numa-remote n1:mlx5_0"]);
    with("0-63").finds(&[]);
}

#[test]
fn one_slot_read_from_sysfs_is_enough_to_show_roce_v1() {
    let port = "/sys/class/infiniband/mlx5_0/ports/1";
    let slot = on(
        "n1",
        &format!("cat {port}/gids/2 {port}/gid_attrs/types/2"),
        "0000:0000:0000:0000:0000:ffff:c000:0201\nIB/RoCE v1\n",
    );
    replay(&(on("n1", "echo $NCCL_IB_GID_INDEX", "2\n") + &slot))
        .finds(&["fault gid-unusable n1:mlx5_0"]);
}

#[test]
fn the_line_that_ucx_dies_on_names_its_host() {
    replay("[n7:12 :0:12] ib_mlx5_log.c:145  Transport retry count exceeded on mlx5_0:1/RoCE\n")
        .finds(&["fault transfer-failed n7"]);
}
