import base64
import io
import zipfile
from pathlib import Path

import pytest

import vector_cases
import vectors

SOURCE = Path(vectors.__file__).read_text(encoding="utf-8")


@pytest.mark.parametrize("case", vector_cases.EVOLVE + vector_cases.MODERN, ids=lambda case: case["name"])
def test_evolves_as_golly_does(shared_app, case):
    vector_cases.check(case, shared_app.python(SOURCE + "outcome(case)", case=case))


@pytest.mark.parametrize("case", vector_cases.READ, ids=lambda case: case["name"])
def test_is_read_or_refused(shared_app, case):
    vector_cases.check_readings(case, shared_app.python(SOURCE + "readings(case)", case=case))


def test_a_zip_is_read(shared_app):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("domino.cells", "OO")
    case = {"base64": base64.b64encode(buffer.getvalue()).decode()}
    readings = shared_app.python(SOURCE + "readings(case)", case=case)
    assert readings == [{"rule": "B3/S23", "cells": [[0, 0, 1], [1, 0, 1]], "title": ""}]
