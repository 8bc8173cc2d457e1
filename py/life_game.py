"""Conway's Life on a 0/1 matrix with dead cells beyond its edges."""

from playlife.arrays import evolve
from playlife.errors import PatternError
from playlife.labs.matrix import Matrix, answer_for, first_day, is_bit, shown

__all__ = ["life_game", "print_matrix"]


def life_game(matrix: Matrix, D: int, flag: int = 0) -> str:
    """Run the matrix for D days and say how many cells are alive. With flag=1, print each day."""
    day = first_day(matrix, D)
    if not is_bit(flag):
        raise PatternError("flag must be 0 or 1, not {value}.", value=shown(flag))
    if not flag:
        return answer_for(D, evolve(day.cells, D, edges="dead"))
    while day.number < D:
        day = day.next()
        print(f"第{day.number}天：")
        print_matrix(day.cells.tolist())
    return day.answer


def print_matrix(matrix: Matrix) -> None:
    """Print each row on a line, like `0 1 0`."""
    for row in matrix:
        print(*(int(bool(value)) if is_bit(value) else value for value in row))
