//! perftest, judged against its link, its other end and other runs.

use crate::{devinfo, on, replay};

fn run(mtu: u32, ending: &str) -> String {
    format!(
        " RDMA_Write BW Test\n Dual-port : OFF\t\tDevice : mlx5_0\n Mtu : {mtu}[B]\n\
         #bytes  #iterations  BW peak[Gb/sec]  BW average[Gb/sec]  MsgRate[Mpps]\n{ending}\n"
    )
}

fn client(host: &str, peer: &str, gbps: u32) -> String {
    on(host, "cat /sys/class/infiniband/mlx5_0/ports/1/rate", "200 Gb/sec (4X HDR)\n")
        + &on(
            host,
            &format!("ib_write_bw --report_gbits {peer}"),
            &run(4096, &format!(" 65536 5000 0.00 {gbps}.00 0.1")),
        )
}

#[test]
fn one_sender_should_fill_its_link_and_several_should_not() {
    replay(&client("n1", "n9", 95)).finds(&["fault below-line-rate n1:mlx5_0"]).says("200 Gb/s");
    replay(&client("n1", "n9", 195)).finds(&[]);
    replay(&(client("n1", "n9", 95) + &client("n2", "n9", 95))).finds(&[]);
}

#[test]
fn the_slower_end_sets_the_line_rate() {
    let far = on("n9", "cat /sys/class/infiniband/mlx5_0/ports/1/rate", "100 Gb/sec (4X EDR)\n");
    replay(&(client("n1", "n9", 95) + &far)).finds(&[]);
}

#[test]
fn a_clean_run_on_the_same_leaf_clears_the_host() {
    let cabled = |leaf: &str, hosts: &[&str]| {
        let neighbour = |(port, host): (usize, &&str)| {
            format!(
                "Interface:    swp{}, via: LLDP, RID: 1\n  Chassis:\n    SysName:      {host}\n  Port:\n    PortID:       ifname eth2\n",
                port + 1
            )
        };
        let names: String = hosts
            .iter()
            .map(|host| on(host, "ibdev2netdev", "mlx5_0 port 1 ==> eth2 (Up)\n"))
            .collect();
        on(leaf, "lldpctl", &hosts.iter().enumerate().map(neighbour).collect::<String>()) + &names
    };
    let runs = client("n1", "n2", 195) + &client("n1", "n9", 60);
    let open = ["warning below-line-rate n1:mlx5_0", "warning straggler n9"];
    replay(&runs).finds(&open).says("To n2 it reached");
    replay(&(cabled("leaf1", &["n1", "n2"]) + &cabled("leaf2", &["n9"]) + &runs))
        .finds(&["warning below-line-rate n1:eth2", "warning straggler n9"])
        .says("between the leaves");
}

#[test]
fn a_narrow_slot_explains_a_slow_run() {
    let slot = "\tLnkCap:\tPort #0, Speed 16GT/s, Width x16\n\tLnkSta:\tSpeed 16GT/s, Width x8 (downgraded)\n";
    let paste = client("n1", "n9", 108) + &on("n1", "sudo lspci -vv -s 3b:00.0 | grep Lnk", slot);
    replay(&paste).finds(&["fault pcie-degraded n1:mlx5_0"]);
}

#[test]
fn a_difference_between_the_ends_explains_a_failure() {
    let failed = " Completion with error at client\n Failed status 10: wr_id 0 syndrom 0x88";
    let pair = |options: &str, server_mtu| {
        replay(
            &(on("n9", "ib_write_bw", &run(server_mtu, ""))
                + &on("n1", &format!("ib_write_bw {options} n9"), &run(4096, failed))),
        )
    };
    pair("-F", 4096).finds(&["fault transfer-failed n1"]).says("status 10");
    pair("-a", 4096).finds(&["fault benchmark-options-differ n1"]).says("ib_write_bw -a");
    pair("-F", 1024).finds(&["fault mtu-mismatch n9"]);
}

#[test]
fn a_small_mtu_is_fixed_on_the_interface_and_labelled_as_arithmetic() {
    let ports = on("n1", "ibv_devinfo", &devinfo("mlx5_0", "Ethernet", 1024));
    let unnamed = replay(&ports);
    unnamed.finds(&["warning small-roce-mtu n1:mlx5_0"]).says("arithmetic");
    assert!(!unnamed.0["findings"][0]["fix"]["commands"].to_string().contains("mlx5_0"));
    replay(&(ports + &on("n1", "ibdev2netdev", "mlx5_0 port 1 ==> eth2 (Up)\n")))
        .says("dev eth2 mtu 9000");
}

#[test]
fn a_run_pinned_to_the_other_socket_is_slow_for_that_reason() {
    let pinned = |node| {
        client("n1", "n9", 120).replace("ib_write_bw", &format!("numactl -N {node} ib_write_bw"))
    };
    let nic = on("n1", "cat /sys/class/infiniband/mlx5_0/device/numa_node", "1\n");
    replay(&(pinned(0) + &nic)).finds(&["fault numa-remote n1:mlx5_0"]).says("--cpunodebind=1");
    replay(&(pinned(1) + &nic)).finds(&["fault below-line-rate n1:mlx5_0"]);
}
