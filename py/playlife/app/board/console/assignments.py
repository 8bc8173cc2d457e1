"""Rewrites the user's code so that assigning to or from `board` copies its cells.

Python has no hook for assignment, so calls are added to the syntax tree:

    old = board             old = __keep__(board)
    frames.append(board)    frames.append(__keep__(board))
    board = old             board = old; __assigned__()

Passing `board` to a function copies nothing, so the function can change it.
"""

import ast

KEEP = "__keep__"
ASSIGNED = "__assigned__"
_STORING_METHODS = ("append", "appendleft", "add", "insert")


class CopyOnAssignment(ast.NodeTransformer):
    """The session supplies the functions that KEEP and ASSIGNED name."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """A parameter named `board` is an ordinary variable."""
        shadowed = any(isinstance(each, ast.arg) and each.arg == "board" for each in ast.walk(node.args))
        return node if shadowed else self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> list[ast.AST]:
        return self._assignment(node, node.targets)

    def visit_AnnAssign(self, node: ast.AnnAssign | ast.AugAssign) -> list[ast.AST]:
        return self._assignment(node, [node.target])

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.AST]:
        return self.visit_AnnAssign(node)

    def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.AST:
        node.value = _kept(node.value)
        return self.generic_visit(node)

    def visit_For(self, node: ast.For) -> ast.AST:
        if _binds_board(node.target):
            node.body.insert(0, _assigned(node))
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if isinstance(node.func, ast.Attribute) and node.func.attr in _STORING_METHODS:
            node.args = list(map(_kept, node.args))
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if isinstance(node.ctx, ast.Store):  # As in seen[board] = generation.
            node.slice = _kept(node.slice)
        return self.generic_visit(node)

    def _assignment(
        self, node: ast.Assign | ast.AnnAssign | ast.AugAssign, targets: list[ast.expr]
    ) -> list[ast.AST]:
        node.value = node.value and _kept(node.value)
        self.generic_visit(node)
        return [node, _assigned(node)] if any(map(_binds_board, targets)) else [node]


def _kept(value: ast.expr) -> ast.expr:
    """The expression, with a copy wherever `board` itself would become its value or an item of it."""
    match value:
        case ast.Name(id="board"):
            return ast.copy_location(ast.Call(ast.Name(KEEP, ast.Load()), [value], []), value)
        case ast.Tuple() | ast.List() | ast.Set():
            value.elts = list(map(_kept, value.elts))
        case ast.Dict():
            value.keys = [key and _kept(key) for key in value.keys]
            value.values = list(map(_kept, value.values))
        case ast.IfExp():
            value.body, value.orelse = _kept(value.body), _kept(value.orelse)
    return value


def _binds_board(target: ast.expr) -> bool:
    return any(isinstance(each, ast.Name) and each.id == "board" for each in ast.walk(target))


def _assigned(place: ast.stmt) -> ast.stmt:
    return ast.copy_location(ast.Expr(ast.Call(ast.Name(ASSIGNED, ast.Load()), [], [])), place)
