"""Writes the rows of the Labs tab from the list of labs."""

from html import escape

from playlife.app.lab_catalogue import LABS

_PLACEHOLDER = "<!-- labs -->"


def insert(html: str) -> str:
    rows = (
        f'<li><button data-lab="{name}" data-needs-engine disabled>'
        f'<img src="static/labs/{name}.png" alt="" loading="lazy">'
        f"<strong>{escape(lab.title)}</strong> <span>{escape(lab.summary)}</span></button></li>"
        for name, lab in LABS.items()
    )
    return html.replace(_PLACEHOLDER, "\n".join(rows))
