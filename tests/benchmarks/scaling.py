"""How the worker's stepping time grows with ten times the area, and with ten times the generations."""

from statistics import median

from benchmarks.work import in_browser, soup

KINDS = (
    ("Life on a torus, tiles", "B3/S23:T{side},{side}", "tiles", 500, 500),
    ("B34/S34 on a torus, which never settles, tiles", "B34/S34:T{side},{side}", "tiles", 500, 500),
    ("Life on the open plane, tiles", "B3/S23", "tiles", 500, 500),
    ("Life on the open plane, HashLife", "B3/S23", "hashlife", 200, 256),
)


def report(visit, runs):
    app = visit()
    print("| Soup | Start | Ten times the area | Ten times the generations |\n|---|---|--:|--:|")
    for name, rule, algorithm, side, generations in KINDS:
        small, large = (soup(size, rule.format(side=size)) for size in (side, round(side * 10**0.5)))
        jobs = (small, generations), (large, generations), (small, 10 * generations)
        rounds = [[in_browser(app, *job, algorithm)[1] for job in jobs] for _ in range(runs)]
        area, time = (median(seconds[job] / seconds[0] for seconds in rounds) for job in (1, 2))
        print(f"| {name} | {side}², {generations} generations | {area:.1f}× | {time:.1f}× |", flush=True)
    print()
