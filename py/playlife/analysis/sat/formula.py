"""A formula in conjunctive normal form, solved by Z3 in short time slices.

As in the DIMACS format, a literal is a variable's number, or the negative of it for the variable's negation.
"""

import math
import re
import time
from collections.abc import Iterable, Sequence
from itertools import count

import z3

from playlife.analysis.sat.clauses import FALSE, TRUE
from playlife.quadtree.slices import Work

# Each slice starts Z3's descent afresh, so very short ones never reach a solution.
_SLICE_SECONDS = 0.2
_FEWEST_CONFLICTS = 500
_CONFLICTS_A_CLEANUP = 10_000
_TRUE_IN_MODEL = re.compile(r"k!(\d+) \(\) Bool\s+true")
_OPTIONS = {
    "ctrl_c": False,  # Slices are short, so Python's own handler responds soon enough.
    "phase": "always_false",  # This gives sparse answers.
    # Simplifying or moving a large formula takes seconds, and cannot be sliced.
    "simplify.delay": 2**32 - 1,
    "gc.defrag": False,
    "burst_search": 0,
}


class Formula:
    """Clauses go to Z3 as text, and solutions come back as text: a Python object for each is far slower."""

    def __init__(self) -> None:
        self._context = z3.Context()  # Its own, so that searches may run in several threads.
        self._solver = z3.SolverFor("QF_FD", ctx=self._context)
        self._solver.set(**_OPTIONS)
        self._variables = count(TRUE + 1)
        self._unsent = [f"{TRUE} 0\n"]
        self._terms: dict[int, z3.BoolRef] = {}
        self._conflicts_a_slice, self._since_cleanup = 2 * _FEWEST_CONFLICTS, 0

    def variable(self) -> int:
        return next(self._variables)

    def add(self, clauses: Iterable[Iterable[int]]) -> None:
        """Require each clause to have a true literal."""
        self._unsent += (f"{' '.join(map(str, clause))} {FALSE} 0\n" for clause in clauses)

    def load(self) -> None:
        """Have Z3 take in the clauses added so far. Call it often, since it takes longer the more there are."""
        if self._unsent:
            # Z3 needs the header, but not its counts. Stating TRUE first lets it drop the known literals.
            self._solver.from_string(f"p cnf 0 0\n{TRUE} 0\n{''.join(self._unsent)}")
            self._unsent.clear()
            self._check([FALSE])  # Z3 converts clauses only when asked to solve. This question fails at once.

    def solve(self, assumed: Sequence[int] = (), patience: float = math.inf) -> Work[bool | None]:
        """Return whether the clauses can be satisfied, or None if undecided after `patience` conflicts."""
        self.load()
        while patience > 0:
            conflicts, began = int(min(self._conflicts_a_slice, patience)), time.perf_counter()
            # Z3 discards learned clauses only far into one call, which a slice never reaches, unless told to.
            cleanup = self._since_cleanup >= _CONFLICTS_A_CLEANUP
            self._solver.set("max_conflicts", conflicts, "gc.burst", cleanup)
            answer = self._check(assumed)
            seconds = time.perf_counter() - began
            self._since_cleanup = 0 if cleanup else self._since_cleanup
            yield 0
            if answer != z3.Z3_L_UNDEF:
                return bool(answer == z3.Z3_L_TRUE)
            patience -= conflicts
            self._since_cleanup += conflicts
            pace = 1.25 if seconds < _SLICE_SECONDS else 0.5
            paced = min(int(self._conflicts_a_slice * pace), _CONFLICTS_A_CLEANUP)
            self._conflicts_a_slice = max(_FEWEST_CONFLICTS, paced)
        return None

    def true_variables(self) -> set[int]:
        """Return the solution. Call this after `solve` has returned True."""
        return set(map(int, _TRUE_IN_MODEL.findall(self._solver.model().sexpr())))

    def _check(self, assumed: Sequence[int]) -> int:
        # `Solver.check` would check the type of every assumption, which takes longer than solving.
        terms = (z3.Ast * len(assumed))(*(self._term(literal).ast for literal in assumed))
        return int(
            z3.Z3_solver_check_assumptions(self._context.ref(), self._solver.solver, len(terms), terms)
        )

    def _term(self, literal: int) -> z3.BoolRef:
        if literal not in self._terms:
            variable = z3.Bool(abs(literal), self._context)
            self._terms[literal] = variable if literal > 0 else z3.Not(variable)
        return self._terms[literal]
