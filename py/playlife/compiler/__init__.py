"""Compiles a typed subset of Python to WebAssembly with SIMD. docs/kernels.md describes the subset."""

from playlife.compiler.hosts import empty, zeros
from playlife.compiler.kernel import bounds_checked, clock, kernel, subroutine
from playlife.compiler.source import CompileError

__all__ = ["CompileError", "bounds_checked", "clock", "empty", "kernel", "subroutine", "zeros"]
