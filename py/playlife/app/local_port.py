"""The port that `playlife serve` tries first, and that the command's links name."""

DEFAULT_PORT = 8000
