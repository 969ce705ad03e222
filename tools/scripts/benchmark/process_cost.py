"""Runs a command, and prints its seconds and its peak resident bytes.

A process of its own, because Linux starts a child's peak at the size of its parent.
"""

import resource
import subprocess
import sys
import time


def main() -> int:
    start = time.perf_counter()
    status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - start
    print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
    return status


if __name__ == "__main__":
    sys.exit(main())
