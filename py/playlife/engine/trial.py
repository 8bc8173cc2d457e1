"""Decides when to try HashLife in place of tiles, and when to give it up.

HashLife starts slowly, and may then become faster than tiles by any factor. So it is allowed to fall behind them by a
share of the whole job. `pace.py` defines the *pace*. Here, "tiles" stands for either stepper.
"""

from playlife.engine.algorithm import Algorithm

SHORT_JOB = 0.015
"""A job that tiles can finish in this many seconds is not worth a trial."""

FEW = 32
"""With fewer generations than this to go, HashLife cannot gain."""

THINNING = 0.95
"""The first trial waits while each doubling of the time leaves less than this share of the population."""

STAKE = 0.25
"""How far HashLife may fall behind, as a share of the time that tiles would take for the whole job."""

HOPELESS = 3
"""HashLife seldom catches up if it is more than this many times slower than tiles, so the stake then shrinks."""

PATIENCE = 1.0
"""The most seconds that HashLife may fall behind, unless tiles have already run for much longer."""

FIRST_CHECK = 0.05
"""Seconds into a trial at which the pace is first measured again, in case the pattern has calmed down."""

_LEAST_PACE = 1e-7
_WAIT_A_LOSS = 16  # After a lost trial, tiles run for this many times the seconds lost before the next trial.
_FAR_AHEAD = 100  # If HashLife is this many times faster than tiles, the pace need not be checked.
# A loss of fewer seconds is ignored, since a busy machine can stall a slice for that long.
_LEAST_LOSS = 0.004


def capped(count: int) -> int:
    """Limit a count of cells or generations, so that arithmetic on it cannot overflow a float."""
    return min(count, 2**80)


class TrialSchedule:
    """Watches tiles run, and says when to try HashLife. Trials get rarer as the run goes on."""

    def __init__(self, pace: float, population: int, trial_is_due: bool) -> None:
        self.pace = pace
        self.tile_seconds = 0.0
        """The total time spent on tiles."""
        self.trial_is_due = trial_is_due
        """Set by `record`, and cleared by whoever starts the trial."""
        self._next_trial = 0.0  # No trial starts until `tile_seconds` reaches this.
        self._step_seconds = 0.0  # Spent since a slice last finished a generation.
        self._population, self._thinning = max(capped(population), 1), True

    def record(self, tiles: Algorithm, seconds: float, done: int, remaining: int) -> None:
        """Record a slice that finished `done` generations, and decide whether a trial is due."""
        self.tile_seconds += seconds
        self._step_seconds += seconds
        if not done or not self._step_seconds:  # Browsers round their clocks, so a slice can take no time.
            return
        pace, self._step_seconds = self._step_seconds / capped(done), 0
        if self.trial_is_due:  # The slice was cut short, so its pace may be overstated.
            self.pace = min(pace, self.pace)
            return
        # The estimate can at most double, so that one stalled slice is not taken for the real pace.
        self.pace = min(pace, 2 * self.pace + _LEAST_PACE)
        if self.tile_seconds >= self._next_trial and self.is_long(remaining):
            self._next_trial = 2 * self.tile_seconds
            self.trial_is_due = not self._still_thinning(tiles)

    def is_long(self, remaining: int) -> bool:
        """Whether that many generations are worth a trial."""
        return remaining >= FEW and remaining * self.pace > SHORT_JOB

    def back_off(self, loss: float) -> None:
        """Delay the next trial, because the last one lost that many seconds."""
        self._next_trial = self.tile_seconds + _WAIT_A_LOSS * loss

    def _still_thinning(self, tiles: Algorithm) -> bool:
        """Whether the population is still falling fast, as in a fresh soup.

        That is HashLife's worst case, and tiles will soon be faster than their present pace.
        """
        if self._thinning:
            before, self._population = self._population, max(tiles.population(), 1)
            self._thinning = self._population < THINNING * before
        return self._thinning


class HashLifeTrial:
    """Compares the time that HashLife takes with what tiles would have taken, and says when HashLife has lost."""

    def __init__(self, pace: float, tile_seconds: float, pace_is_known: bool = True) -> None:
        """Unless `pace_is_known`, the pace is measured again sooner."""
        self.pace = pace
        self.seconds, self._generations = 0.0, 0
        self._patience = max(PATIENCE, tile_seconds / 4)
        # The values of `seconds` at which tiles may next be timed: to confirm a loss, and as a routine check.
        self._next_verdict, self._next_check = 0.0, FIRST_CHECK if pace_is_known else FIRST_CHECK / 10
        self._timed_in_this_step = False
        self._reset_loss()

    def _reset_loss(self) -> None:
        """Forget any lead, which would otherwise hide a later change in the pattern."""
        self._spent = 0.0  # By HashLife.
        self._tiles_would_spend = 0.0  # On the same generations, up to the latest measurement of the pace.
        self._generations_since_pace = 0

    @property
    def loss(self) -> float:
        """The seconds by which HashLife is behind tiles."""
        return self._spent - self._tiles_would_spend - self._generations_since_pace * self.pace

    def record(self, seconds: float, generations: int) -> None:
        """Record one slice of HashLife."""
        self.seconds += seconds
        self._spent += seconds
        self._generations += generations
        self._generations_since_pace += generations
        if generations and self._timed_in_this_step:  # A timing in mid-step must not delay the next verdict.
            self._next_verdict, self._timed_in_this_step = 0, False
        if self.loss <= 0:
            self._reset_loss()

    def record_pace(self, pace: float) -> None:
        """Record a new pace. If it is higher, assume that it rose steadily. If lower, that the old one was wrong."""
        self._tiles_would_spend += self._generations_since_pace * min(pace, (pace + self.pace) / 2)
        self._generations_since_pace, self.pace, self._timed_in_this_step = 0, pace, True

    def is_lost(self, remaining: int, unfinished: int) -> bool:
        """Whether to go back to tiles.

        That would waste the current step, of `unfinished` generations. So the step may go on unless it is hopeless.
        """
        stake, loss = self._patience, self.loss - HOPELESS * unfinished * self.pace
        if loss <= _LEAST_LOSS:
            return False
        if remaining >= FEW:
            odds = min(HOPELESS * (1 - loss / self._spent), 1) ** 2
            stake = min(STAKE * odds * (self._spent - self.loss + remaining * self.pace), stake)
        return loss > stake

    def wants_pace(self, remaining: int, unfinished: int) -> bool:
        """Whether to time tiles again: now and then, and before giving up, as the pattern may have grown."""
        if self.seconds >= self._next_verdict and self.is_lost(remaining, unfinished):
            self._next_verdict, self._next_check = 1.25 * self.seconds, 4 * self.seconds
            return True
        if self.seconds < self._next_check:
            return False
        self._next_check = 4 * self.seconds
        return self._generations * self.pace < _FAR_AHEAD * self.seconds
