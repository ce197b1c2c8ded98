# shellcheck shell=sh disable=SC2034,SC2154
root() { if [ "$(id -u)" = 0 ]; then ask "$1"; else [ -n "$sudo" ] && ask "sudo -n $1"; fi; }
host_survey() {
    # Each NIC as RDMA_DEVICE,PORT,INTERFACE.
    nics=$({ rdma link || ibdev2netdev; } 2>/dev/null | tr / ' ' | awk '
        $1 == "link" { netdev = ""; for (i = 4; i < NF; i++) if ($i == "netdev") netdev = $(i + 1)
            print $2 "," $3 "," netdev }
        $2 == "port" { print $1 "," $3 "," $5 }' | safe)
    bonds=$(for bond in /proc/net/bonding/*; do echo "${bond##*/}"; done | safe)
}
name_nic() {
    rdma=${1%%,*} netdev=${1##*,} rdma_port=${1#*,}
    rdma_port=${rdma_port%,*}
    pci=$(ethtool -i "$netdev" 2>/dev/null | awk '$1 == "bus-info:" { print $2 }' | safe)
}
