"""Starts the command line."""

import sys


def main() -> int:
    try:
        from playlife import cli  # Importing NumPy takes long enough to be interrupted.
    except KeyboardInterrupt:
        return 130
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
