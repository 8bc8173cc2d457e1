"""Smoothness at 1920×1080: time a frame, Pause and Cancel, rest, memory over a long run, and the rule explorer.

PLAYLIFE_BREEDER_SECONDS sets how long the breeder runs; 600 is the full ten minutes.
"""

import os
import statistics
from pathlib import Path

from playwright.sync_api import expect

import golly
from benchmarks.work import soup
from playlife.app.messages.playback import FLAT_OUT, SPEEDS
from playlife.catalogue import lexicon

PROBE = Path(__file__).with_name("frames.py").read_text(encoding="utf-8")
BREEDER_SECONDS = float(os.environ.get("PLAYLIFE_BREEDER_SECONDS", "10"))
SIXTY_A_SECOND, FASTEST = SPEEDS.index(60), len(SPEEDS) - 1
# From the click until the page shows the worker's answer.
ANSWER_MILLISECONDS = """([button, witness]) => new Promise((resolve) => {
    const observer = new MutationObserver(() => (observer.disconnect(), resolve(performance.now() - start)));
    observer.observe(document.getElementById(witness), { attributes: true });
    const start = performance.now();
    document.getElementById(button).click();
})"""
# Setting out saves an undo step, and a Cancel pressed at that moment waits behind it.
CANCEL_AT_ONCE = """() => new Promise((resolve) => {
    const journey = document.getElementById("journey");
    const observer = new MutationObserver(() => journey.hidden && answer());
    const answer = () => (observer.disconnect(), resolve(performance.now() - start));
    observer.observe(journey, { attributes: true });
    const start = performance.now();
    engine.send(JSON.stringify({ type: "go-to", text: "+2^100" }));
    document.getElementById("cancel").click();
})"""
COUNT_PAGE_FRAMES = """() => {
    const prototype = CanvasRenderingContext2D.prototype, put = prototype.putImageData;
    window.framesPut = 0;
    prototype.putImageData = function (...values) { framesPut++; put.apply(this, values); };
}"""


def send(app, kind, **fields):
    app.page.evaluate("message => engine.send(JSON.stringify(message))", {"type": kind, **fields})


def probe(app, call):
    return app.python(PROBE + call)


def load(app, text):
    send(app, "clear")
    app.expect(population=0)
    send(app, "open-text", text=text)
    expect(app.page.locator("#population")).not_to_have_attribute("data-value", "0")


def play(app, speed):
    send(app, "speed", index=speed)
    send(app, "play")
    expect(app.button("Pause")).to_be_visible()


def frames_during(app, seconds):
    app.page.wait_for_timeout(300)  # Past the first frame, which compiles kernels and saves the undo step.
    probe(app, "take_frames()")
    app.page.wait_for_timeout(1000 * seconds)
    return probe(app, "take_frames()")


def busy_share(frames):
    return sum(seconds for _, seconds in frames[:-1]) / (frames[-1][0] - frames[0][0])


def report_frames(app, name, text, seconds):
    for label, speed in (("60 gen/s", SIXTY_A_SECOND), ("flat out", FLAT_OUT)):
        load(app, text)
        play(app, speed)
        frames = frames_during(app, seconds)
        times = sorted(1000 * seconds for _, seconds in frames)
        rate = (len(frames) - 1) / (frames[-1][0] - frames[0][0])
        print(
            f"{name}, {label}: median {statistics.median(times):.1f} ms a frame, "
            f"95th percentile {times[len(times) * 95 // 100]:.1f} ms, {rate:.0f} frames a second"
        )


def report_answers(app, name, text, runs):
    load(app, text)
    pauses, cancels, shares = [], [], []
    for run in range(runs):
        play(app, FASTEST)
        app.page.wait_for_timeout(300 + 137 * run)
        pauses.append(app.page.evaluate(ANSWER_MILLISECONDS, ["play", "play-icon"]))
        send(app, "go-to", text="+2^100")
        expect(app.button("Cancel")).to_be_visible()
        shares.append(busy_share(frames_during(app, 0.5 + 0.137 * run)))
        cancels.append(app.page.evaluate(ANSWER_MILLISECONDS, ["cancel", "journey"]))
        cancels.append(app.page.evaluate(CANCEL_AT_ONCE))
    print(
        f"{name}: Pause in {max(pauses):.0f} ms and Cancel in {max(cancels):.0f} ms at worst; "
        f"Go to keeps the worker {statistics.median(shares):.0%} busy"
    )


def report_rest(app):
    send(app, "pause")
    paused = len(frames_during(app, 1))
    play(app, FLAT_OUT)
    send(app, "visible", visible=False)  # A headless tab cannot be hidden, so this is what it would say.
    print(f"Frames in a second: {paused} paused, {len(frames_during(app, 1))} hidden")
    send(app, "visible", visible=True)


def report_memory(app):
    load(app, next((golly.HOME / "Patterns").rglob("breeder.lif")).read_text(encoding="utf-8"))
    play(app, FLAT_OUT)
    probe(app, "trace_proxies(True)")
    for reading in range(1, 5):  # Each reading leaves one proxy of its own, made by `App.python`.
        app.page.wait_for_timeout(1000 * BREEDER_SECONDS / 4)
        heap, objects, proxies = probe(app, "memory()")
        print(
            f"Breeder flat out, generation {app.generation:,}: "
            f"heap {heap:.0f} MiB, {objects:,} Python objects, {proxies - reading} live proxies"
        )
    probe(app, "trace_proxies(False)")
    if problem := app.page.text_content("#error-text"):
        print(f"It stopped: {problem}")


def report_explorer(app, seconds):
    """Processor time comes from Chromium. The other threads are the worker's and the compositor's."""
    send(app, "pause")
    chromium = app.page.context.new_cdp_session(app.page)
    chromium.send("Performance.enable")
    app.page.evaluate(COUNT_PAGE_FRAMES)
    app.page.click("#rule-chip")
    app.page.wait_for_function("framesPut > 30")

    def readings():
        metrics = {each["name"]: each["value"] for each in chromium.send("Performance.getMetrics")["metrics"]}
        return (
            app.page.evaluate("framesPut"),
            metrics["Timestamp"],
            metrics["ThreadTime"],
            metrics["ProcessTime"],
        )

    before = readings()
    app.page.wait_for_timeout(1000 * seconds)
    frames, passed, page, process = (last - first for first, last in zip(before, readings(), strict=True))
    print(
        f"Rule explorer: {frames / passed:.0f} frames a second; a frame takes {1000 * page / frames:.1f} ms "
        f"of the page's thread and {1000 * (process - page) / frames:.1f} ms of the others"
    )
    app.page.keyboard.press("Escape")


def report(visit, runs):
    app = visit(viewport={"width": 1920, "height": 1080})
    probe(app, "watch()")
    report_memory(app)  # First, because the heap never shrinks.
    large = soup(2048).decode()
    report_frames(app, "2048² soup in full view", large, runs / 2)
    report_frames(app, "Gun zoomed in", lexicon.get("gosper-glider-gun").rle, runs / 2)
    # Under Life the soup would settle, and the journey be over before it could be cancelled.
    report_answers(app, "2048² soup of B34/S34", large.replace("B3/S23", "B34/S34"), runs)
    report_answers(app, "Chaotic growth (B2/S)", "x = 3, y = 3, rule = B2/S\nbo$2bo$3o!", runs)
    report_rest(app)
    report_explorer(app, runs)
