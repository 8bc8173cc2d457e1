import ast

from paths import PROJECT
from playlife.app.site.comments import without_comments


def test_comments_go_and_strings_stay():
    source = '"""One.\n\nTwo."""\n# Three\nx = (\n    "# kept"  # Four\n)\n"""Five."""\n'
    assert without_comments(source) == '""\n\n\n\nx = (\n    "# kept"\n)\n""\n'


def test_the_pages_code_and_line_numbers_are_unchanged():
    def statements(tree):
        return [node.lineno for node in ast.walk(tree) if isinstance(node, ast.stmt)]

    paths = list((PROJECT / "py/playlife/app/page").rglob("*.py"))
    assert paths
    for path in paths:
        source = path.read_text(encoding="utf-8")
        expected, stripped = ast.parse(source), ast.parse(without_comments(source))
        for node in ast.walk(expected):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = node.value.value if node.value.value is ... else ""
        assert ast.dump(stripped) == ast.dump(expected), path
        assert statements(stripped) == statements(expected), path
