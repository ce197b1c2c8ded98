//! Bonds, links, drivers and PCIe.

use crate::{on, replay};

fn bond(mode: &str) -> String {
    let member = |name| format!("\nSlave Interface: {name}\nMII Status: up\n");
    let printed =
        format!("Bonding Mode: {mode}\nMII Status: up\n{}{}", member("eth2"), member("eth3"));
    on("n1", "cat /proc/net/bonding/bond0", &printed)
}

#[test]
fn a_bond_is_judged_by_its_mode_and_by_the_devices_of_its_members() {
    let devices = |rows: &str| on("n1", "ibdev2netdev", rows);
    let apart = devices("mlx5_0 port 1 ==> eth2 (Up)\nmlx5_1 port 1 ==> eth3 (Up)\n");
    let (lacp, alb) =
        (bond("IEEE 802.3ad Dynamic link aggregation"), bond("adaptive load balancing"));
    replay(&(alb.clone() + &apart))
        .finds(&["fault roce-lag-inactive n1:bond0"])
        .says("eth3 master bond0");
    replay(&(lacp.clone() + &apart)).finds(&["warning roce-lag-inactive n1:bond0"]);
    replay(&(lacp + &devices("mlx5_bond_0 port 1 ==> bond0 (Up)\n"))).finds(&[]);
    replay(&(alb + &devices("mlx5_0 port 1 ==> eth7 (Up)\n"))).finds(&[]);
}

#[test]
fn a_port_that_is_down_on_one_host_is_a_fault_and_on_all_is_a_spare() {
    let host = |name, second: &str| {
        let row = |device, state| format!("link {device}/1 state {state} physical_state LINK_UP\n");
        on(name, "rdma link", &(row("mlx5_0", "ACTIVE") + &row("mlx5_1", second)))
    };
    replay(&(host("n1", "ACTIVE") + &host("n2", "DOWN"))).finds(&["fault link-down n2:mlx5_1"]);
    replay(&(host("n1", "DOWN") + &host("n2", "DOWN"))).finds(&[]);
}

#[test]
fn a_driver_is_stale_when_its_series_differs_from_the_installed_one() {
    let with = |loaded: &str| {
        let driver = format!("driver: mlx5_core\nversion: {loaded}\n");
        replay(
            &(on("n1", "ofed_info -s", "OFED-internal-25.04-0.6.2:\n")
                + &on("n1", "ethtool -i eth2", &driver)),
        )
    };
    with("6.8.0-40-generic").finds(&["warning driver-not-reloaded n1"]).says("openibd restart");
    with("25.04-0.6.1").finds(&[]);
}

#[test]
fn a_power_cycle_in_a_later_round_clears_pending_firmware() {
    let query = |running: &str| {
        on(
            "n1",
            "sudo mstflint -d 3b:00.0 q",
            &format!("FW Version:  28.43.1014\n{running}FW Release Date:  7.11.2024\n"),
        )
    };
    let pending = query("FW Version(Running):  28.39.1002\n");
    replay(&pending).finds(&["warning firmware-not-activated n1:3b:00.0"]);
    replay(&(pending + &query(""))).finds(&[]);
}

#[test]
fn acs_matters_only_beside_a_gpu() {
    let with = |function: &str| {
        let listing = format!(
            "00:00.0 Host bridge: Intel Corporation Device 09a2\n17:00.0 PCI bridge: Broadcom / LSI PEX890xx\n\
             \t\tACSCtl:\tSrcValid+ TransBlk- ReqRedir+ CmpltRedir+ UpstreamFwd+\n\
             19:00.0 Ethernet controller: Mellanox Technologies MT2910 Family [ConnectX-7]\n{function}"
        );
        replay(&on("n1", "sudo lspci -vvv | grep -E '^[0-9a-f]|ACSCtl'", &listing))
    };
    with("1a:00.0 3D controller: NVIDIA Corporation GH100\n")
        .finds(&["warning pcie-acs-enabled n1"])
        .says("for b in 17:00.0;");
    with("").finds(&[]);
}

#[test]
fn an_empty_list_of_devices_alone_is_no_more_than_a_warning() {
    let report = replay(&on("n1", "ibv_devinfo", "No IB devices found\n"));
    assert!(report.finds(&["warning rdma-device-missing n1"]).asks_for("dmesg"));
}
