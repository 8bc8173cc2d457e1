"""Adds a script to a predecessor, so that it pauses, plays slowly, and stops at the target pattern."""

from dataclasses import replace

from playlife.snapshot import Snapshot


def scripted(past: Snapshot, generations: int, autostart: bool) -> Snapshot:
    script = f"[[ {'AUTOSTART ' if autostart else ''}GPS 1 STOP {generations} PAUSE 2 ]]"
    return replace(past, generation=0, comments=(script,))
