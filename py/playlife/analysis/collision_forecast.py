"""Predicts collisions between objects from their bounding boxes and velocities."""

import numpy as np

from playlife.analysis.objects import Piece


def will_meet(pieces: list[Piece]) -> bool:
    """Whether any spaceship may later come near an object with a different velocity."""
    cycles = [(piece, piece.cycle) for piece in pieces if piece.cycle]
    x, y = pieces[0].x, pieces[0].y
    boxes = np.array([np.add(c.box, [float(p.x - x)] * 2 + [float(p.y - y)] * 2) for p, c in cycles]).reshape(
        -1, 2, 2
    )
    velocities = np.array([(cycle.dx / cycle.period, cycle.dy / cycle.period) for _, cycle in cycles])
    for ship in np.flatnonzero(velocities.any(axis=1)):
        speeds = velocities[ship] - velocities
        # On each axis, two boxes overlap for one interval of time. They meet if the two intervals intersect.
        with np.errstate(divide="ignore"):
            ends = [
                (boxes[:, :, 0] - boxes[ship, :, 1] - 2.5) / speeds,
                (boxes[:, :, 1] - boxes[ship, :, 0] + 2.5) / speeds,
            ]
        begin, end = np.minimum(*ends).max(axis=1), np.maximum(*ends).min(axis=1)
        if ((begin <= end) & (end >= 0) & (begin < np.inf) & speeds.any(axis=1)).any():
            return True
    return False
