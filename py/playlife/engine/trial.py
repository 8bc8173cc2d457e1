"""HashLife's account against tiles.

It starts slowly and may then be faster beyond measure, so it is run like a bet: until it has fallen behind tiles
by a small part of what the whole job would cost them.
"""

STAKE = 0.15
"""The part of the tiles' expected time that HashLife may lose."""

HOPELESS = 3
"""Where HashLife is more than this many times slower than tiles, it seldom catches up, and the stake shrinks."""

PATIENCE = 1.0
"""Seconds that it may lose at most, unless tiles have already run for much longer."""

FEW = 32
"""Generations too few for HashLife to gain on."""

FIRST_CHECK = 0.05
"""Seconds after which the tiles' pace is first measured again. The pattern may have quietened."""

_FAR_AHEAD = 100  # Times faster than tiles, which an error in their pace hardly explains.
_LEAST_LOSS = 0.008  # Seconds. A busy machine can stall any slice for about so long.


class Trial:
    def __init__(self, pace: float, tile_seconds: float, sure: bool = True) -> None:
        """The pace is not `sure` if it was taken from new tiles, which are all awake."""
        self.pace = pace
        """The seconds that tiles take for a generation."""
        self._patience = max(PATIENCE, tile_seconds / 4)
        self.seconds, self._generations = 0.0, 0
        self._next_verdict, self._next_check = 0.0, FIRST_CHECK if sure else FIRST_CHECK / 10
        self._timed_in_this_step = False
        self._start_afresh()

    def _start_afresh(self) -> None:
        """A lead is not saved up, or it would hide a change in the pattern."""
        self._spent = self._earned = 0.0
        self._unpriced = 0  # Generations since the pace was measured.

    @property
    def loss(self) -> float:
        return self._spent - self._earned - self._unpriced * self.pace

    def record(self, seconds: float, generations: int) -> None:
        self.seconds += seconds
        self._spent += seconds
        self._generations += generations
        self._unpriced += generations
        if generations and self._timed_in_this_step:  # That must not put off the verdict at its end.
            self._next_verdict, self._timed_in_this_step = 0, False
        if self.loss <= 0:
            self._start_afresh()

    def record_pace(self, pace: float) -> None:
        """A pace that has risen is taken to have risen steadily. One that has fallen was probably wrong."""
        self._earned += self._unpriced * min(pace, (pace + self.pace) / 2)
        self._unpriced, self.pace, self._timed_in_this_step = 0, pace, True

    def is_lost(self, remaining: int, unfinished: int) -> bool:
        """`unfinished` is the generations of a step in progress, whose work giving up would waste."""
        stake, loss = self._patience, self.loss - unfinished * self.pace
        if loss <= _LEAST_LOSS:
            return False
        if remaining >= FEW:
            odds = min(HOPELESS * (1 - loss / self._spent), 1) ** 2
            stake = min(STAKE * odds * (self._spent - self.loss + remaining * self.pace), stake)
        return loss > stake * (2 if unfinished else 1)

    def wants_pace(self, remaining: int, unfinished: int) -> bool:
        """Whether to time tiles again: before any verdict, since the pattern may have grown, and now and then."""
        if self.seconds >= self._next_verdict and self.is_lost(remaining, unfinished):
            self._next_verdict, self._next_check = 1.25 * self.seconds, 4 * self.seconds
            return True
        if self.seconds < self._next_check:
            return False
        self._next_check = 4 * self.seconds
        return self._generations * self.pace < _FAR_AHEAD * self.seconds
