# shellcheck shell=sh disable=SC2034,SC2154
json() { ask "$1 -o json" || ask "$1"; }
since() { [ "$release" -ge "$1" ] && shift && "$@"; }
before() { [ "$release" -lt "$1" ] && shift && "$@"; }
switch_survey() {
    # 514 stands for Cumulus Linux 5.14.
    release=$(nv show system </dev/null | grep -E 'build|release' | grep -Eo '[0-9]+\.[0-9]+' |
        awk -F. 'NR == 1 { print $1 * 100 + $2 }')
    release=${release:-9999}
    ports=$(nv show interface </dev/null | awk '/^swp/ && / up / && !/ down / { print $1 }' | safe)
    closely=$(printf '%s\n' "$@" | safe)
    [ "$closely" != all ] || closely=$ports
}
# If pause, drops or errors moved: the four busiest ports that had them, and the four busiest others.
suspects() {
    printf '%s\n' "$first" LATER "$second" | awk '
        $0 == "LATER" { later = 1 }
        match($0, /swp[0-9s]+/) { port = substr($0, RSTART, RLENGTH) }
        /roce-packets/ { busy[port] += later ? $2 : -$2 }
        /pause-packets|no-buffer-discard/ { bad[port] += later ? $2 : -$2 }
        /^swp/ && $2 ~ /^[0-9]+$/ { bad[port] += later ? $4 : -$4 }
        END { for (port in bad) if (bad[port] > 0) any = 1
            if (any) for (port in busy) printf "%d %.0f %s\n", (bad[port] > 0), busy[port], port }' |
        sort -k 2,2nr | awk 'taken[$1]++ < 4 { print $3 }'
}
switch_collect() {
    switch_survey "$@"
    collect switch
    [ -n "$closely" ] || { closely=$(suspects) && [ -n "$closely" ] && collect port; }
}
