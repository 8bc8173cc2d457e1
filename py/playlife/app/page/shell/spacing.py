"""Where Chinese has a space: between a character and a Latin word or number, and nowhere else."""


def run_together(pieces: list[str]) -> str:
    """The pieces of a sentence, or of a paragraph. Only the spaces where they meet are changed."""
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
