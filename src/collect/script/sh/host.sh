# shellcheck shell=sh disable=SC2034,SC2154
root() { if [ "$(id -u)" = 0 ]; then ask "$1"; else [ -n "$sudo" ] && ask "sudo -n $1"; fi; }
# Sets each NIC as RDMA_DEVICE,PORT,INTERFACE. A bond gives one for each member. The ports with no
# interface behind a RoCE port 1 stand for virtual functions, and are left out.
host_survey() {
    nics=$({ ip link show; rdma link || ibdev2netdev; } 2>/dev/null | tr / ' ' | awk '
        function nic(rdma, port, netdev,    bond, count, all, i) {
            if (port == 1) ethernet[rdma] = netdev != "" && netdev !~ /^ib/
            if (port > 1 && netdev == "" && ethernet[rdma]) return
            bond = netdev in bond_of ? bond_of[netdev] : netdev
            count = split(members[bond], all, " ")
            if (!(netdev in bond_of)) print rdma "," port "," netdev
            for (i = 1; i <= count; i++)
                if (all[i] == netdev || rdma ~ /bond/ || bond == netdev) print rdma "," port "," all[i]
        }
        function after(word,    i) { for (i = 3; i < NF; i++) if ($i == word) return $(i + 1); return "" }
        $3 ~ /SLAVE/ { sub(/[@:].*/, "", $2); bond_of[$2] = after("master")
            members[bond_of[$2]] = members[bond_of[$2]] " " $2 }
        $1 == "link" && $4 ~ /^(state|subnet_prefix)$/ { nic($2, $3, after("netdev")) }
        $2 == "port" { nic($1, $3, $5) }' | safe)
    bonds=$(for bond in /proc/net/bonding/*; do echo "${bond##*/}"; done | safe)
}
name_nic() {
    rdma=${1%%,*} netdev=${1##*,} rdma_port=${1#*,}
    rdma_port=${rdma_port%,*}
    pci=$(ethtool -i "$netdev" 2>/dev/null | awk '$1 == "bus-info:" { print $2 }' | safe)
}
