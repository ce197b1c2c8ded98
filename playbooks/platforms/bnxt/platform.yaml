format: 1
name: Broadcom NetXtreme
kind: nic
extends: linux
detect:
  rdma_devices: ^bnxt_re
  drivers: ^bnxt_
  counters: ^([rt]x_pfc_ena_frames_pri[0-7]|pfc_pri[0-7]_|rx_stat_discard$|rx_fcs_err_frames$|to_retransmits$|oos_drop_count$)
roce: {priority: 3, dscp: 26, cnp_priority: 7, cnp_dscp: 48, control_priority: 7}
