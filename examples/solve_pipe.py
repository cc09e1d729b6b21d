"""Asks one running `qubik solve` about each first move on 3x3x3, through an open pipe.

Usage: python solve_pipe.py [PATH_TO_QUBIK]
"""

import json
import subprocess
import sys
from collections import Counter


def main() -> None:
    command = [sys.argv[1] if len(sys.argv) > 1 else "qubik", "solve", "--file", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as solver:
        assert solver.stdin and solver.stdout
        values: Counter[str] = Counter()
        for cell in range(27):
            print("." * cell + "x" + "." * (26 - cell), file=solver.stdin, flush=True)
            values[json.loads(solver.stdout.readline())["value"]] += 1
    for value, count in values.most_common():
        print(f"{value} for O after {count} of the 27 first moves")


if __name__ == "__main__":
    main()
