"""The rule explorer, and the named rules' pictures."""

import numpy as np

from playlife.app.site.rule_pictures import FOLDER


def step(page, still=False, ages=False):
    return {sent["type"]: sent for sent in page.send("step-explorer", still=still, ages=ages)}


def drafts(page):
    return [sent for sent in page.received if sent["type"] == "draft"]


def test_the_explorer_follows_a_life_like_draft_and_leaves_the_board_alone(page):
    page.send("draft-text", serial=0, text="HighLife:T20")
    sent = step(page)["explorer-rules"]
    moves = dict(zip(sent["changes"], sent["rules"][1:], strict=True))
    assert (sent["rules"][0], moves["−B6"], moves["+S8"]) == ("B36/S23", "B3/S23", "B36/S238")
    for other in ("WireWorld", "B2/S34H", "Star Wars", "nonsense"):
        page.send("draft-text", serial=0, text=other)
        assert "explorer-rules" not in step(page)
    assert page.status["rule"] == "B3/S23" and not page.status["can_undo"]


def test_frames_move_unless_a_still_is_asked_for(page):
    assert step(page)["explorer-frames"]["data"] != step(page)["explorer-frames"]["data"]
    assert step(page, True)["explorer-frames"]["data"] == step(page, True)["explorer-frames"]["data"]


def test_a_tile_shows_each_generation_of_its_rule_in_the_boards_colours(page):
    colours = page.colours | {"newborn": [255, 0, 0], "trail": [0, 255, 0]}
    page.send("theme", colours=colours)
    frames = b"".join(step(page, ages=True)["explorer-frames"]["data"] for _ in range(2))
    life = np.frombuffer(frames, np.uint8).reshape(-1, 128, 160, 4)[:, :32, :32, :3]
    born, kept, died = ((life == colours[name]).all(axis=3) for name in ("newborn", "cell", "trail"))
    before, after = (born | kept)[:-1], (born | kept)[1:]
    around = sum(np.roll(before, (dy, dx), (1, 2)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
    assert after.any() and (after == (around == 3) | before & (around == 4)).all()
    assert (born[1:] == after & ~before).all() and (died[1:] == before & ~after).all()


def test_a_surprise_is_another_rule_on_the_same_grid(page):
    page.send("draft-text", serial=0, text="Life:T20,20")
    page.send("draft-surprise", serial=1)
    assert [draft["serial"] for draft in drafts(page)] == [0]  # The search runs in the frames that follow.
    while page.board.wait(page.now) == 0:
        page.board.frame(page.now)
    _, draft = drafts(page)
    rule, grid = draft["canonical"].split(":")
    assert rule.startswith("B3") and rule != "B3/S23" and grid == "T20,20"


def test_typing_ends_the_search_for_a_surprise(page):
    page.send("draft-surprise", serial=1)
    page.send("draft-text", serial=2, text="Seeds")
    page.run(1)
    assert [draft["text"] for draft in drafts(page)] == ["Seeds"]


def test_each_named_rule_has_a_moving_picture_and_a_still(page):
    for rule in page.send("begin-draft", serial=0)[0]["rules"]:
        assert b"acTL" in (FOLDER / f"{rule['slug']}.png").read_bytes()
        assert b"acTL" not in (FOLDER / f"{rule['slug']}-still.png").read_bytes()
