"""Run Play Life in your browser. The first run fetches the runtime; later runs need no network."""

import argparse
import sys
from pathlib import Path


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Play Life needs Python 3.11 or later.")
    sys.path.insert(0, str(Path(__file__).resolve().parent / "py"))
    from playlife.app import site

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--port", type=int, metavar="N", help="default: 8000, or a free port if that is taken"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
    arguments = parser.parse_args()
    try:
        site.serve(arguments.port, open_browser=not arguments.no_browser)
    except OSError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
