"""What the console tells someone who asks for help, or who tries what a page cannot do."""

import inspect

import playlife
from playlife.app.board.console.script import NO_INPUT
from playlife.errors import sentence


def show_help(thing: object = playlife) -> None:
    """Stands in for `help`, which would wait for keys, and would list the engine's methods among the user's."""
    kind = thing if isinstance(thing, type) else type(thing)
    ours = [each for each in (playlife.Universe, playlife.Pattern) if issubclass(kind, each)]
    if ours or thing is playlife:
        print(inspect.getdoc(ours[0] if ours else playlife))
    else:
        import pydoc

        print(pydoc.plain(pydoc.render_doc(thing, "%s")))


def advice_on(error: BaseException) -> str:
    if isinstance(error, EOFError) and str(error) == NO_INPUT:
        return sentence("Put the answer in the code instead, as in n = 5, and run it again.")
    if isinstance(error, ModuleNotFoundError):
        return sentence("The page has only the everyday parts of the standard library and NumPy.")
    return ""
