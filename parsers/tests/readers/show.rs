//! SONiC, EOS and NX-OS: the traps that a sample's score cannot see.

use roce_parsers::{Field, Input, Status, parse_known};

use crate::shared::subject;

/// Each value of a field, as `subject[index]=value`.
fn read(command: &str, text: &str, field: Field) -> Vec<String> {
    let outputs = parse_known(&Input { command: Some(command), text, cut: false });
    assert!(outputs.iter().all(|output| output.status == Status::Read), "{outputs:#?}");
    let mut found = Vec::new();
    for record in outputs.iter().flat_map(|output| &output.records) {
        for entry in record.entries.iter().filter(|entry| entry.field == field) {
            let index = entry.index.map(|index| format!("[{index}]")).unwrap_or_default();
            found.push(format!("{}{index}={}", subject(record), serde_json::json!(entry.value)));
        }
    }
    found
}

#[test]
fn sonic_tells_frames_received_from_frames_sent() {
    let text =
        "Port Rx  PFC0  PFC3\nEthernet8  N/A  1,200\n\nPort Tx  PFC0  PFC3\nEthernet8  N/A  77\n";
    assert_eq!(read("show pfc counters", text, Field::RxPauseFrames), ["port:Ethernet8[3]=1200"]);
    assert_eq!(read("show pfc counters", text, Field::TxPauseFrames), ["port:Ethernet8[3]=77"]);
}

#[test]
fn sonic_counts_only_unicast_queues_and_n_a_is_no_zero() {
    let text = "Port  TxQ  Counter/pkts  Counter/bytes  Drop/pkts  Drop/bytes\n\
                Ethernet0  UC3  50  5000  N/A  N/A\nEthernet0  MC11  9  900  4  400\n";
    assert_eq!(read("show queue counters", text, Field::TxClassPackets), ["port:Ethernet0[3]=50"]);
    assert_eq!(read("show queue counters", text, Field::TxClassDrops), [""; 0]);
}

#[test]
fn nxos_lists_its_ports_in_brief() {
    let text = "Port   VRF  Status IP Address  Speed  MTU\nmgmt0  --   up  192.0.2.9  1000  1500\n\n\
                Ethernet   VLAN  Type Mode   Status  Reason             Speed     Port\n\
                Interface                                                       Ch #\n\
                Eth1/1     --    eth  routed up      none               400G(D) 12\n\
                Eth1/2     1     eth  access down    XCVR not inserted  auto(D) --\n";
    let values = |field| read("show interface brief", text, field);
    assert_eq!(values(Field::LinkUp), ["port:Ethernet1/1=true", "port:Ethernet1/2=false"]);
    assert_eq!(values(Field::Speed), ["port:Ethernet1/1=400"]);
    assert_eq!(values(Field::Bond), ["port:Ethernet1/1=\"port-channel12\""]);
}

#[test]
fn nxos_s_pfc_rows_need_no_heading() {
    let text = "Ethernet1/1  On  On  (8)  10  20\nEthernet1/2  Auto  Off  0  0\n";
    let sent = read("sh int priority-flow-control | include Ethernet", text, Field::TxPauseFrames);
    assert_eq!(sent, ["port:Ethernet1/1=20", "port:Ethernet1/2=0"]);
}

#[test]
fn a_count_over_a_period_is_no_total() {
    let text = "IFACE  STATE  RX_OK  RX_ERR\nEthernet0  U  50  2\n";
    assert_eq!(read("show interfaces counters", text, Field::RxErrors), ["port:Ethernet0=2"]);
    assert_eq!(read("show interfaces counters -p 5", text, Field::RxErrors), [""; 0]);
}

#[test]
fn sonic_cli_has_kbytes_of_1000() {
    let text = "Policy : P\n  ecn : ecn_green\n  green-min-threshold : 300 KBytes\n";
    let command = "sonic-cli -c \"show qos wred-policy | no-more\"";
    assert_eq!(read(command, text, Field::EcnMin), ["profile:P=300000"]);
}

#[test]
fn a_port_of_eos_overrides_its_profile() {
    let text = "! Command: show running-config\nqos profile P\n   priority-flow-control on\n   \
                priority-flow-control priority 3 no-drop\ninterface Ethernet1\n   service-profile P\n\
                interface Ethernet2\n   service-profile P\n   no priority-flow-control\n";
    let expected = ["profile:P=[3]", "port:Ethernet1=[3]", "port:Ethernet2=[]"];
    assert_eq!(read("sh run", text, Field::PfcPriorities), expected);
}

#[test]
fn the_bitmap_of_nx_os_is_hexadecimal_and_auto_off_is_off() {
    let text = "Port  Mode Oper(VL bmap)  RxPPP  TxPPP\nEthernet1/1  On  On  (28)  5  6\nEthernet1/2  Auto  Off  0  0\n";
    let command = "sh int priority-flow-control";
    assert_eq!(
        read(command, text, Field::PfcPriorities),
        ["port:Ethernet1/1=[3,5]", "port:Ethernet1/2=[]"]
    );
    assert_eq!(read(command, text, Field::TxPauseFrames)[0], "port:Ethernet1/1=6");
}

#[test]
fn stomped_frames_are_taken_out_of_the_crc_count() {
    let text = "Ethernet1/4 is up\n  RX\n    0 runts  0 giants  700 CRC  0 no buffer\n    690 Stomped CRC\n";
    assert_eq!(read("show interface", text, Field::CrcErrors), ["port:Ethernet1/4=10"]);
}
