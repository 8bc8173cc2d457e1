"""What a reader of Chinese would stumble on: English that is not a name, and marks or spaces out of place."""

import re

_PRODUCTS = (
    "Play Life|Python|NumPy|JavaScript|Golly|LifeViewer|Catagolue|HashLife|Safari|iPhone|iPad|QBasic|Tierra|"
    "Life Lexicon|CC BY-SA|OTCA|Lenia"
)
_PEOPLE = (
    "Stephen Silver|Dave Greene|David Bell|Gosper|Wolfram|Packard|Mitchell|Hraber|Crutchfield|Thomas S. Ray|"
    "Mark Walsh"
)
_FORMATS = "RLE|PNG|SVG|GIF|JPEG|HTML|CSV|KiB|MiB|MCell|Xlife|dbLife|[Mm]acrocell|apgcode|zip"
_RULES = "Larger than Life|HighLife|Generations|MAP|NW|WireWorld|LifeHistory|tlife|Life(?=、)"
_KEYS = "Ctrl|Shift|Enter|Esc|Tab|Delete"
_CODE = (
    "board|playlife|np|bounds|assemble|exact_only|True|False|life_game|flag|matrix|tolist|pick|rule =|x[spq]|"
    "edges|wrap|dead"
)
_VALUES = "“(?:tiles|hashlife|ancestor|pairs|one|random|drawn|moore|hexagonal|return)”"
_NAMES = "|".join((_PRODUCTS, _PEOPLE, _FORMATS, _RULES, _KEYS, _CODE, _VALUES))
_NAME = re.compile(f"(?<![A-Za-z])(?:{_NAMES})(?![A-Za-z])")
# What is typed as it stands: a rule, a file's name, a code, or text that a message quotes.
_TYPED = re.compile(
    r"Life 1\.06|[\w$/.,:+-]*[\d$][\w$/.,:+!-]*|\w*\.[a-z]+\b|[@#][A-Za-z]+|“(?![a-z_]+”)[ -~]+”", re.ASCII
)
# A date as the browser writes it, and the line that `life_game` returns.
_FIXED = re.compile(r"\d+月\d+日|D=\d+天后")
_HAN = "[一-鿿]"
_FAULTS = {
    "an ASCII mark": f"{_HAN}[,.:;!?(]|[,;?)] ?{_HAN}",
    "a stray space": f"{_HAN} {_HAN}|[，。、：；！？（] | [，。、：；！？）]",
    "a missing space": f"{_HAN}[A-Za-z0-9]|[A-Za-z0-9]{_HAN}",
    "an English unit": r"\d-D\b|/s\b",
    "kitchen soup": "(?<!随机)(?<!原始)汤",
    "algebra": "(?<!世)代数",
}


def faults(words):
    words = _FIXED.sub("", words)
    found = [f"{name}: {match}" for name, pattern in _FAULTS.items() for match in re.findall(pattern, words)]
    return found + re.findall("[A-Za-z]{2,}", _NAME.sub(" ", _TYPED.sub(" ", words)))


def report(sentences):
    """A line for each that has a fault."""
    return "\n".join(f"{found} in {words}" for words in sorted(sentences) if (found := faults(words)))
