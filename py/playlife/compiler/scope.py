"""A kernel's names, and which of them surely have a value at the place being compiled."""

import ast
import builtins
from typing import Any

from playlife.compiler.builder import Builder
from playlife.compiler.source import Source, assigned_names, loop_variables
from playlife.compiler.values import Local, parts

Names = dict[str, Any]


class Scope:
    """Maps a kernel's names to values.

    A name assigned in several places is a variable. Any other stands for its value, which may be a constant.
    """

    def __init__(self, out: Builder, source: Source) -> None:
        self.out = out
        self.source = source
        self.names: Names = {}
        self.variables: Names = {}

    def look_up(self, name: str) -> Any:
        if name in self.names:
            return self.names[name]
        if name in self.source.assignments:
            raise NameError(
                f"{name} may have no value here: assign it on every path, or after the loop over it"
            )
        for outer in (self.source.function.__globals__, vars(builtins)):
            if name in outer:
                return outer[name]
        raise NameError(f"{name} is not defined")

    def assign(self, name: str, value: Any) -> None:
        if self.source.assignments[name] == 1:
            self.define(name, value)
            return
        if name not in self.variables:
            self.variables[name] = self.out.variable(value)
        self.out.assign(self.variables[name], value)
        self.names[name] = self.variables[name]

    def define(self, name: str, value: Any) -> None:
        """Let a name stand for a value, even if elsewhere it is a variable."""
        if not isinstance(value, Local) and any(hasattr(part, "__next__") for part in parts(value)):
            raise TypeError("an iterator would be used up while compiling: keep a tuple of it")
        self.names[name] = self.out.frozen(value)

    def enter_loop(self, loop: ast.While | ast.For) -> None:
        """Forget the names whose values would be stale in the loop's second iteration."""
        redefined = set(loop_variables([loop]))
        for name in set(assigned_names([loop])) & self.names.keys():
            is_variable = name in self.variables and self.names[name] is self.variables[name]
            if name in redefined or not is_variable:
                del self.names[name]

    def join(self, other_path: Names) -> None:
        """Keep the names on which another path to this place agrees."""
        self.names = {
            name: value
            for name, value in self.names.items()
            if name in other_path and other_path[name] is value
        }
