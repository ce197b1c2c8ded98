"""TextFSM's side of bench/replay.

Reads `ethtool -S` dumps, parted by form feeds, from standard input. Prints the seconds that it
took to parse them, how many counters they hold, and the counters' sum modulo 2**64.
"""

import io
import sys
import time

import textfsm

# One rule, and one record for each dump: a record for each counter is slower.
TEMPLATE = r"""Value List NAME (\S+)
Value List COUNT (\d+)

Start
  ^\s+${NAME}: ${COUNT}$$
"""


def main() -> None:
    dumps = sys.stdin.read().split("\f")
    machine = textfsm.TextFSM(io.StringIO(TEMPLATE))
    counters = total = 0
    began = time.perf_counter()
    for dump in dumps:
        machine.Reset()
        for _names, counts in machine.ParseText(dump):
            counters += len(counts)
            total += sum(map(int, counts))
    print(time.perf_counter() - began, counters, total % 2**64)


if __name__ == "__main__":
    main()
