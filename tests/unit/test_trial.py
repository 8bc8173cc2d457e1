"""HashLife's bet, on a job that tiles would do in a second: 1,000 generations at a millisecond each."""

import pytest

from playlife.engine.trial import HashLifeTrial

PACE, JOB = 0.001, 1000


def generations_until_lost(slowness):
    trial = HashLifeTrial(PACE, 0)
    for done in range(1, JOB - 40):
        trial.record(slowness * PACE, 1)
        if trial.is_lost(JOB - done, 0):
            return done
    return None


def test_the_slower_hashlife_is_the_less_it_may_lose():
    assert generations_until_lost(0.9) is None
    assert generations_until_lost(2) * PACE == pytest.approx(0.25, abs=0.002)
    assert generations_until_lost(9) * 8 * PACE == pytest.approx(0.25 / 9, abs=0.008)


def test_a_pattern_that_has_grown_dearer_for_tiles_stays_on_hashlife():
    trial = HashLifeTrial(PACE, 0)
    trial.record(0.5, 250)
    assert trial.wants_pace(JOB - 250, 0)
    trial.record_pace(3 * PACE)
    assert not trial.is_lost(JOB - 250, 0)


def test_a_pace_that_was_overstated_is_measured_again():
    trial = HashLifeTrial(10 * PACE, 0)
    trial.record(0.5, 250)
    assert not trial.is_lost(JOB - 250, 0)
    assert trial.wants_pace(JOB - 250, 0)


def test_a_step_is_abandoned_only_if_it_is_hopeless():
    trial = HashLifeTrial(PACE, 0)
    trial.record(0.5, 500)
    trial.record(2.5 * 500 * PACE, 0)
    assert not trial.is_lost(500, 500)
    trial.record(1.5 * 500 * PACE, 0)
    assert trial.is_lost(500, 500)
