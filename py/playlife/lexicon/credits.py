"""Who found each diagram, and when. Used only to make the catalogue.

The first "found by ..." before an entry's first diagram is nearly always about that diagram.
The two tables list the exceptions, which are model-labelled from the text of release 29.
"""

import re

Credit = tuple[str | None, int | None]

_MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_PERSON = rf"(?!{_MONTH})[A-Z][a-z]+(?: (?:[A-Z]\.|[A-Z]\w+))*"
_FINDERS = rf"the MIT group|{_PERSON}(?: and {_PERSON})?"
_DATE = rf",?(?: in| on)? (?:early )?(?:\d\d? )?(?:{_MONTH} )?(?:\d\d?, )?(?P<year>\d{{4}})\b(?! or )"
_FOUND = re.compile(
    r"\b(?:[Ff]ound|[Dd]iscovered|[Cc]onstructed|[Bb]uilt)"
    rf"(?: by (?P<before>{_FINDERS}))?(?:{_DATE})?(?:(?: independently)? by (?P<after>{_FINDERS}))?"
)

# The text credits something else, or the diagram is a later form or has several makers.
_DOUBTFUL = frozenset(
    """
    achims-p144 b-52-bomber bakers-dozen buckaroo carnival-shuttle caterpillar converter diuresis
    double-block-reaction dove glider-duplicator grow-by-one-object hebdarole heisenburp-device
    herschel-receiver metamorphosis metamorphosis-ii p130-shuttle p24-gun p30-gun p36-gun p44-gun
    p44-mwss-gun p8-g-to-h p92-gun pi-ship pps r2d2 rf28b sawtooth sparking-eater stabilized-switch-engine
    superstring thumb wickstretcher zweiback
    """.split()  # noqa: SIM905
)

# Stated beyond doubt, but not by the first "found by ...", or of a later diagram.
_STATED: dict[str, Credit] = {
    "antstretcher": ("Nicolay Beluchenko and Hartmut Holzwart", 2006),
    "babbling-brook": ("Dean Hickerson", 1997),
    "blinker-puffer-2": ("David Bell", 1992),
    "boojum-reflector": ("Dave Greene", 2001),
    "c-6-spaceship": ("Paul Tooke", 2006),
    "conduit": ("Dave Buckingham", 1996),
    "copperhead": ("zdr", 2016),
    "cordership": ("Paul Tooke", 2004),
    "cross-2": ("Hartmut Holzwart", 1993),
    "eater2-2": ("Stephen Silver", 1998),
    "eater4": ("Dave Buckingham", 1971),
    "edge-repair-spaceship": ("David Bell", 1992),
    "edge-repair-spaceship-3": ("Stephen Silver", 2000),
    "electric-fence": ("Dean Hickerson", 1993),
    "garden-of-eden-2": ("Marijn Heule, Christiaan Hartman, Kees Kwekkeboom and Alain Noels", 2013),
    "gig": ("Dieter Leithner", 1996),
    "glider-synthesis": ("Heinrich Koenig", 1997),
    "hertz-oscillator": ("John Conway's group", 1970),
    "infinite-growth": ("Paul Callahan", 1997),
    "infinite-growth-2": ("Paul Callahan", None),
    "infinite-growth-3": ("Paul Callahan", 1998),
    "lightspeed-bubble-2": ("Arie Paap", 2017),
    "lwss": ("John Conway", 1970),
    "muttering-moat": ("Dean Hickerson", 1993),
    "orion-2": ("Jason Summers", 1999),
    "pd-pair-reflector": ("Mark Niemiec", 1996),
    "pf35w": ("Aidan F. Pierce", 2017),
    "puffer": ("Bill Gosper", 1971),
    "puffer-train-2": ("Jason Summers", 2006),
    "pulsar": ("John Conway", None),
    "rabbits-2": ("Andrew Trevorrow", 1995),
    "rumbling-river": ("Dean Hickerson", 1994),
    "spacefiller": ("Tim Coe", None),
    "stop-and-restart": ("Martin Grant", 2016),
    "superfountain": ("Nicolay Beluchenko", 2006),
    "tagalong": ("Nicolay Beluchenko", 2004),
    "toggleable-gun": ("Dean Hickerson", 1996),
    "total-aperiodic": ("Bill Gosper", 1997),
    "tubeater": ("Nicolay Beluchenko", 2005),
    "tubstretcher": ("Nicolay Beluchenko", 2005),
}

_FULL_NAMES = {"Conway": "John Conway"}


def credit(slug: str, lead: str) -> Credit:
    """The finder and year of a diagram. `lead` is the text before it, if it is its entry's first."""
    if slug in _STATED:
        return _STATED[slug]
    if slug not in _DOUBTFUL:
        for found in _FOUND.finditer(lead):
            finder, year = found["before"] or found["after"], found["year"]
            if finder or year:
                return _FULL_NAMES.get(finder, finder), int(year) if year else None
    return None, None
