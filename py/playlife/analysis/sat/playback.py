"""A past as a show: it waits to be seen, plays slowly, and stops when it has become its pattern."""

from dataclasses import replace

from playlife.snapshot import Snapshot


def scripted(past: Snapshot, generations: int, autostart: bool) -> Snapshot:
    script = f"[[ {'AUTOSTART ' if autostart else ''}GPS 1 STOP {generations} PAUSE 2 ]]"
    return replace(past, generation=0, comments=(script,))
