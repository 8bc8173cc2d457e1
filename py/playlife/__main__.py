"""Starts the command line."""

import sys


def main() -> int:
    try:
        from playlife.commands import cli
    except KeyboardInterrupt:
        return 130
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
