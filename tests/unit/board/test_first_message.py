"""The page waits for READY, so it must come whatever happens to the first message."""

import pytest

from playlife.app.board.channel import Channel
from playlife.app.board.view.screen import Screen


@pytest.mark.parametrize(("owner", "method"), [(Channel, "receive"), (Screen, "draw")])
def test_the_board_becomes_ready_despite_a_fault(friend, monkeypatch, owner, method):
    monkeypatch.setattr(owner, method, lambda *_: 1 // 0)
    with pytest.raises(ZeroDivisionError):
        friend.send("open-link", link="", first=True)
    assert friend.received[-1] == {"type": "ready"}
