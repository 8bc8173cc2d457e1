"""A page that is behind skips a lab's outdated reports, and nothing else."""

from playlife.app.messages.labs import LabEvent
from playlife.app.page.shell.report_merger import ReportMerger


def delivered(*events):
    """The positions of the events that arrive, if all are queued before the page can read any."""
    heard, timers = [], []
    merger = ReportMerger(
        lambda sent: heard.append(sent.fields["at"]), lambda _: timers.append(merger.flush), lambda: 0
    )
    for at, event in enumerate(events):
        merger.receive(LabEvent(lab="tierra", event=event, fields={"at": at}, replaceable=event == "report"))
    for timer in timers:
        timer()
    return heard


def test_only_the_latest_report_is_shown():
    assert delivered(*["report"] * 100) == [99]


def test_the_page_rests_after_a_report_for_longer_than_it_took_to_draw():
    costs, delays = [], []
    merger = ReportMerger(lambda sent: costs.append(sent.fields["cost"]), delays.append, lambda: sum(costs))
    for cost in (5, 100, 10_000, 0):
        merger.receive(LabEvent(lab="tierra", event="report", fields={"cost": cost}, replaceable=True))
        merger.flush()
    assert delays == [0, 20, 400, 2000]


def test_every_stored_run_arrives_and_costs_no_report():
    assert delivered("report", "store", "report", "store", "report") == [1, 3, 4]


def test_other_events_arrive_in_order_after_the_report_before_them():
    assert delivered("report", "report", "store", "set-aside", "settings", "report", "left") == [
        2,
        1,
        3,
        4,
        5,
        6,
    ]
