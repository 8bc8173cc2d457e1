"""A small picture in cells for each button of Watch and Make."""

from playlife.app.page.shell.dom import by_id, svg_element


def add_pictures() -> None:
    by_id("watch-tour").prepend(_picture(".o. ..o ooo"))
    by_id("watch-rules").prepend(_picture(".o....... .o....ooo .o......."))
    by_id("watch-soup").prepend(
        _picture(
            "o.oo..o.o..oo.o .o..ooo..o.o..o oo.o...oo..ooo. ..ooo.o..o....o "
            "o...o..ooo.oo.. .oo..oo...o..oo o..o.o.o.oo.o.."
        )
    )
    by_id("watch-machine").prepend(
        _picture(".o...ooo...o...o. oo...o.o..oo..oo. .o...o.o...o...o. .o...o.o...o...o. ooo..ooo..ooo.ooo")
    )
    by_id("show-banner").prepend(_picture("...o.o.ooo oo.o.o..o. ...ooo..o. oo.o.o..o. ...o.o.ooo"))
    by_id("make-word").prepend(_picture("o..o...o. ..o...o.o o...o.ooo .o....o.o o..o..o.o"))
    by_id("metafy").prepend(
        _picture(
            "....ooo.... ....o.o.... ....ooo.... ........... ........ooo ........o.o "
            "........ooo ........... ooo.ooo.ooo o.o.o.o.o.o ooo.ooo.ooo"
        )
    )
    by_id("make-rule").prepend(_picture("...o... ..ooo.. .o...o. ooo.ooo"))


def _picture(drawing: str) -> object:
    """Draw rows that are separated by spaces. An "o" is a live cell."""
    rows = drawing.split()
    squares = [
        f"M{x} {y}h.9v.9h-.9z" for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "o"
    ]
    picture = svg_element("svg", viewBox=f"-1 -1 {len(rows[0]) + 2} {len(rows) + 2}", aria_hidden="true")
    picture.append(svg_element("path", d="".join(squares)))
    return picture
