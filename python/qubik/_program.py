"""The `qubik` command.

A league also runs this file by its path, for each entrant's keeper. So it imports nothing but what Python always has.
"""

import os
import signal
import sys


def _undo_pythons_start() -> None:
    """Leaves the process as a native program would find it, since a league's entrants inherit from it."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        # Or the next file to be opened, perhaps the saved games, would take the place of a closed stream.
        while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
            os.set_inheritable(descriptor, True)
        os.close(descriptor)


def main() -> None:
    """Runs the program on the process's arguments, and ends the process."""
    _undo_pythons_start()
    script = os.path.abspath(__file__)
    if __package__:
        from ._native import run_program
    else:
        sys.path.append(os.path.dirname(script))
        run_program = __import__("_native").run_program
    run_program(sys.argv[1:], sys.executable, script)


if __name__ == "__main__":
    main()
