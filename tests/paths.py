from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
PACKAGE = PROJECT / "py" / "playlife"
DATA = PROJECT / "tests" / "data"
