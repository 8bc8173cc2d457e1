import itertools

from playlife.app.messages.appearance import SWITCHES, ages_may_be_off_unchosen, without_defaults


def test_only_a_record_of_every_switch_leaves_ages_in_doubt():
    assert ages_may_be_off_unchosen({"grid": True, "ages": False, "ever": False})
    assert ages_may_be_off_unchosen({"grid": False, "ages": False, "ever": False})
    assert not ages_may_be_off_unchosen({"grid": True, "ages": True, "ever": False})
    assert not ages_may_be_off_unchosen({"grid": True, "ages": False})


def test_storing_a_record_again_keeps_its_switches_and_ends_the_doubt():
    for values in itertools.product((False, True), repeat=len(SWITCHES)):
        record = dict(zip(SWITCHES, values, strict=True))
        stored = without_defaults(record)
        assert {"grid": True, "ever": False} | stored == record
        assert not ages_may_be_off_unchosen(stored)
