//! InfiniBand acceptance.

use crate::{Report, on, replay};

fn counters(host: &str, errors: u32) -> String {
    let printed = format!(
        "# Port counters: Lid 1 port 1 (CapMask: 0x5A00)\nSymbolErrorCounter:......{errors}\nPortRcvErrors:......0\n"
    );
    on(host, "sudo perfquery -C mlx5_0 -P 1", &printed)
}

/// Everything that is read of a sound host, whose number is also its LID and its GUID's last digit.
fn host(number: u32) -> String {
    let name = format!("n{number}");
    let ibstat = format!(
        "CA 'mlx5_0'\n\tPort 1:\n\t\tState: Active\n\t\tPhysical state: LinkUp\n\t\tRate: 100\n\t\tBase lid: {number}\n\
         \t\tPort GUID: 0x0002c903000000{number}0\n\t\tLink layer: InfiniBand\n"
    );
    let address = format!(
        "4: ib0: <BROADCAST,UP,LOWER_UP> mtu 2044 state UP\n    inet 192.0.2.{number}/24 scope global ib0\n"
    );
    [
        ("ibstat", ibstat.as_str()),
        ("ibdev2netdev", "mlx5_0 port 1 ==> ib0 (Up)\n"),
        ("sudo mstflint -d mlx5_0 q", "FW Version:  20.39.1002\nFW Release Date:  1.1.2024\nPSID:  MT_0000000222\n"),
        ("sudo sminfo -C mlx5_0", "sminfo: sm lid 1 sm guid 0x2c90300000010, activity count 9 priority 0 state 3 SMINFO_MASTER\n"),
        ("ip address show ib0", &address),
    ]
    .map(|(command, printed)| on(&name, command, printed))
    .concat()
        + &counters(&name, 0)
}

fn links(numbers: &[u32]) -> String {
    let link = |number: &u32| {
        format!(
            "CA: MT4123 ConnectX6:\n  0x0002c903000000{number}0 {number} 1[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==> 9 {number}[  ] \"leaf\" ( )\n"
        )
    };
    on("n1", "sudo iblinkinfo", &numbers.iter().map(link).collect::<String>())
}

const BANDWIDTH: &str = " #bytes #iterations BW peak[MB/sec] BW average[MB/sec] MsgRate[Mpps]\n 65536 5000 11500.00 11490.00 0.18\n";
const LATENCY: &str =
    " #bytes #iterations t_min[usec] t_max[usec] t_typical[usec]\n 2 1000 1.01 3.20 1.10\n";

/// The acceptance of two hosts, after `change` has had its way with the second.
fn accept(change: impl Fn(String) -> String, listed: &[u32], errors: u32) -> Report {
    let tests = on("n2", "rping -c -a 192.0.2.1 -v", "ping data: rdma-ping-0: ABC\n")
        + &on("n2", "ib_write_lat n1", LATENCY)
        + &on("n2", "ib_write_bw n1", BANDWIDTH);
    replay(
        &(host(1)
            + &links(listed)
            + &change(host(2) + &tests)
            + &counters("n1", 0)
            + &counters("n2", errors)),
    )
}

#[test]
fn a_sound_subnet_passes_every_step() {
    let report = accept(|same| same, &[1, 2], 0);
    assert_eq!(
        report.finds(&[]).steps("infiniband-acceptance"),
        ["pass"; 9],
        "{:#}",
        report.0["steps"]
    );
}

#[test]
fn each_defect_is_named_on_its_host() {
    for (sound, broken, finding) in [
        ("State: Active", "State: Initializing", "fault no-subnet-manager n2:ib0"),
        ("Base lid: 2", "Base lid: 65535", "fault no-subnet-manager n2:ib0"),
        (
            "Active\n\t\tPhysical state: LinkUp",
            "Down\n\t\tPhysical state: Polling",
            "fault link-down n2:ib0",
        ),
        ("Rate: 100", "Rate: 56", "warning link-below-rate n2:ib0"),
        ("20.39.1002", "20.31.1014", "warning firmware-behind n2:ib0"),
        ("3.20 1.10", "93.20 61.10", "warning high-latency n2:ib0"),
        ("11490.00", "5100.00", "fault below-line-rate n2:ib0"),
        (
            "ping data: rdma-ping-0: ABC",
            "cma event RDMA_CM_EVENT_UNREACHABLE, error -110",
            "fault transfer-failed n2",
        ),
    ] {
        accept(|host| host.replace(sound, broken), &[1, 2], 0).finds(&[finding]);
    }
    accept(|same| same, &[1], 0).finds(&["fault host-not-in-subnet n2"]);
    accept(|same| same, &[1, 2], 400).finds(&["fault link-errors n2:ib0"]);
    replay(&host(1).replace("Counter:......0", "Counter:......2"))
        .finds(&["warning link-errors n1:ib0"]);
}

#[test]
fn a_host_that_hears_its_own_master_is_the_odd_one() {
    let odd = host(3).replace("sm guid 0x2c90300000010", "sm guid 0x2c90300000030");
    replay(&(host(1) + &host(2) + &odd)).finds(&["warning several-subnet-managers n3"]);
}

#[test]
fn firmware_read_by_pci_address_is_filed_under_its_port() {
    let slot = |device, bus| {
        format!("/sys/class/infiniband/{device}/device/uevent:PCI_SLOT_NAME=0000:{bus}:00.0\n")
    };
    let slots = on(
        "n1",
        "grep -H PCI_SLOT_NAME /sys/class/infiniband/*/device/uevent",
        &(slot("mlx5_0", "3b") + &slot("mlx5_1", "af")),
    );
    let versions = "pci/0000:af:00.0:\n  driver mlx5_core\n  versions:\n    running:\n      fw.version 20.31.1014\n    stored:\n      fw.version 20.39.1002\n";
    replay(&(slots + &on("n1", "devlink dev info", versions)))
        .finds(&["warning firmware-not-activated n1:mlx5_1"]);
}
