"""The `ferz` command."""

import signal
import sys

from ferz._native import run_command


def main() -> int:
    # The command has its own handler, and Python's would raise an exception once that has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["ferz", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
