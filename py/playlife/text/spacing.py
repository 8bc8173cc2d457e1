"""Spacing for Chinese text, which has spaces only between a character and a Latin word or number."""


def run_together(pieces: list[str]) -> str:
    """Join pieces of text, adding or removing a space where they meet."""
    whole = ""
    for piece in pieces:
        before, after = whole.rstrip(" "), piece.lstrip(" ")
        kinds = (_kind(before[-1]), _kind(after[0])) if before and after else ()
        if "mark" in kinds or kinds == ("character", "character"):
            whole = before + after
        elif "character" in kinds and "latin" in kinds:
            whole = before + " " + after
        else:
            whole += piece
    return whole


def _kind(letter: str) -> str:
    if letter in "，。、：；！？（）":
        return "mark"
    if "一" <= letter <= "鿿":
        return "character"
    return "latin" if letter.isalpha() or letter.isdigit() else ""
