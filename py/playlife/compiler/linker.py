"""Gathers a kernel and the subroutines it calls into one module."""

from collections.abc import Iterator, Sequence
from typing import Any

from playlife.compiler import wasm
from playlife.compiler.builder import Builder
from playlife.compiler.language import Array, Lanes, Long
from playlife.compiler.source import Source
from playlife.compiler.translate import Translator
from playlife.compiler.values import Local, View, is_constant, parts

KINDS: dict[Any, int] = {int: wasm.I32, bool: wasm.I32, Long: wasm.I64, Lanes: wasm.V128}

Argument = tuple[Any, Any]
"""An annotation and its value."""


def is_array(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Array)


def is_record(annotation: Any) -> bool:
    return hasattr(annotation, "_fields")


def flattened(annotations: dict[str, Any], values: Sequence[Any]) -> Iterator[Argument]:
    """The arguments of a call, with each record replaced by its fields."""
    for annotation, value in zip(annotations.values(), values, strict=True):
        if is_record(annotation):
            if getattr(value, "_fields", annotation._fields) != annotation._fields:
                raise TypeError(f"expected {annotation.__name__}, found {type(value).__name__}")
            yield from flattened(annotation.__annotations__, value)
        else:
            yield annotation, value


def constants_among(arguments: Sequence[Argument]) -> tuple[Any, ...]:
    """The arguments that a function is specialised for: those that are neither numbers nor arrays."""
    return tuple(
        value for annotation, value in arguments if annotation not in KINDS and not is_array(annotation)
    )


class Linker:
    """Compiles a kernel and its subroutines, and numbers them as the functions of one module."""

    def __init__(self, checked: bool) -> None:
        self.checked = checked
        self.functions: list[wasm.Function] = []
        self.indices: dict[tuple[Source, tuple[Any, ...]], int] = {}

    def include(self, source: Source, constants: tuple[Any, ...]) -> int:
        """Compile a function for these constants, once, and return its index."""
        if (source, constants) in self.indices:
            return self.indices[source, constants]
        out, remaining = Builder(), iter(constants)
        arguments = [self._parameter(out, annotation, remaining) for annotation in source.parameters.values()]
        returns = source.function.__annotations__.get("return")
        if returns is not None and returns not in KINDS:
            raise source.error(source.tree, "only an inlined kernel can return more than one number")
        results = [KINDS[returns]] if returns else []
        declared = wasm.Function(parameters=list(out.kinds), results=results, variables=[], code=b"")
        # The signature comes first, so that the function can call itself.
        index = self.indices[source, constants] = len(self.functions)
        self.functions.append(declared)
        with source.blaming(source.tree):
            result = Translator(out, self._call, source, arguments).run()
            if returns:
                out.push(result, KINDS[returns])
            elif result is not None:
                raise TypeError("a function that returns a value needs an annotation that says so")
        variables = out.kinds[len(declared.parameters) :]
        self.functions[index] = declared._replace(variables=variables, code=bytes(out.code))
        return index

    def _parameter(self, out: Builder, annotation: Any, constants: Iterator[Any]) -> Any:
        if annotation in KINDS:
            return Local(out, KINDS[annotation])
        if is_array(annotation):
            address = Local(out, wasm.I32)
            length = Local(out, wasm.I32) if self.checked else None
            return View(annotation.element, address, length)
        if is_record(annotation):
            fields = annotation.__annotations__.values()
            return annotation(*(self._parameter(out, field, constants) for field in fields))
        return next(constants)

    def _call(self, out: Builder, source: Source, values: list[Any]) -> Any:
        arguments = list(flattened(source.parameters, values))
        constants = constants_among(arguments)
        if not is_constant(constants):
            raise TypeError(f"{source.function.__name__} is given a run-time value where it takes a constant")
        index = self.include(source, constants)
        for annotation, value in arguments:
            if annotation in KINDS:
                out.push(value, KINDS[annotation])
            elif is_array(annotation):
                if not isinstance(value, View) or value.element != annotation.element:
                    raise TypeError(f"expected {annotation.__name__}")
                for part in parts(value):
                    out.push(part, wasm.I32)
        out.code += wasm.CALL + wasm.unsigned(index)
        results = self.functions[index].results
        return out.pop(results[0]) if results else None
