"""Starts the command line."""

import gc
import os
import sys


def main() -> int:
    # We use no linear algebra, for which NumPy would start a thread on every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()  # Imports make little garbage, and what they make lives to the end.
    try:
        from playlife.commands import cli
    except KeyboardInterrupt:
        return 130
    gc.freeze()
    gc.enable()
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
