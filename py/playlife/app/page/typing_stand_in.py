"""Stubs for `typing` and `collections.abc`, which MicroPython lacks.

MicroPython never evaluates annotations, so most of these names only need to exist.
"""

TYPE_CHECKING = False
Any = Callable = Iterable = Sequence = TypedDict = object


class _Literal:
    def __getitem__(self, values: object) -> object:
        return values


class _Generic:
    def __getitem__(self, _parameters: object) -> object:
        return object


Literal, Generic = _Literal(), _Generic()


def TypeVar(_name: str, **_limits: object) -> None:
    return None


def get_args(literal: object) -> object:
    return literal


def dataclass_transform(**_options: object) -> object:
    return lambda kind: kind
