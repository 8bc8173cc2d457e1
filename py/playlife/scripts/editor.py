"""Edits a script's captions, labels and steps, leaving its other commands unchanged."""

from collections.abc import Sequence

from playlife.errors import PatternError
from playlife.scripts import reader, syntax
from playlife.scripts.camera_path import CameraView
from playlife.scripts.migration import migrated
from playlife.scripts.script import FARTHEST, Script, Style
from playlife.scripts.syntax import Command, numeral, quoted
from playlife.scripts.vocabulary import CAPTION, CHANGING_CELLS, LOSING_CONTENT

_LABEL_SIZE = 16
_LABEL_ZOOMS = 1 / 32, 2048  # The widest range of zooms in which LifeViewer can show a label.
_GLIDE_SECONDS = 1.5
_LEAST_HOLD = 2  # Seconds
_LONGEST_HOLD = 12
# The reading speed, in UTF-8 bytes, since a Chinese character takes about as long as three letters.
_BYTES_READ_A_SECOND = 15
_LOOPS = ("LOOP", "TRACKLOOP")
_TIMED = (*_LOOPS, "STOP", "STARTFROM", "TRACK", "T", "PAUSE", "LINEAR", "BEZIER", "LABELT", "LABELTRACK")
_SPEEDS = ("GPS", "STEP")

Lines = tuple[str, ...]


class Editor:
    """Makes one change to a script, and returns the new comments. `rate` is the speed to give a new script."""

    def __init__(self, comments: Sequence[str], anchor: tuple[int, int], rate: int) -> None:
        self._prose, commands = syntax.split(comments)
        self._commands = list(migrated(commands).values()) or [_speed(rate)]
        self._anchor = anchor

    @property
    def script(self) -> Script:
        return reader.read(self._commands, self._anchor)

    def add_label(self, text: str, cell: tuple[int, int], zoom: float) -> Lines:
        fixed = ["FIXED"] if any(self.script.track) else []
        label = _command("LABEL", *_near(*cell), _zoom_value(zoom), *fixed, quoted(text))
        self._commands += [*_plain_style(self.script.last_style, zoom), label]
        return self._written()

    def reword_label(self, index: int, text: str) -> Lines:
        """Change a label's text. Empty text deletes the label."""
        at = self.script.labels[index].command
        reworded = Command("LABEL", (*self._commands[at].values[:-1], quoted(text)))
        self._commands[at : at + 1] = [reworded] if text.strip() else []
        return self._written()

    def move_label(self, index: int, dx: int, dy: int) -> Lines:
        label = self.script.labels[index]
        rest = self._commands[label.command].values[2:]
        self._commands[label.command] = _command("LABEL", *_near(label.x + dx, label.y + dy), *rest)
        return self._written()

    def set_caption(self, step: int, text: str) -> Lines:
        for index in reversed(self.script.steps[step]):
            self._replace_in(index, (CAPTION,), _caption(text))
        return self._written()

    def add_step(self, generation: int, view: CameraView, rate: int, caption: str) -> Lines:
        """Insert a step after those at or before `generation`. The first step at generation 0 sets the start."""
        waypoints = self.script.waypoints
        if not waypoints[1:] and any(str(command) == "STEP 1" for command in self._commands):
            # Once there is a leg, STEP 1 would override the start's GPS.
            self._replace_in(0, _SPEEDS, [_speed(waypoints[0].rate)])
        targets = [*self._view(view), _speed(rate)]
        hold = [_command("PAUSE", _reading_time(caption)), *_caption(caption)]
        earlier = max(index for index, each in enumerate(waypoints) if each.generation <= generation)
        if not generation and not waypoints[0].aims:
            self._insert_after(0, hold)
            self._replace_in(0, reader.OF_A_WAYPOINT, [*targets, *_caption(caption)])
        else:
            moved_on = generation > waypoints[earlier].generation
            leg = _command("T", *_near(generation)) if moved_on else _command("PAUSE", _GLIDE_SECONDS)
            self._insert_after(earlier, [leg, *targets, *_caption(caption), *hold])
            if not waypoints[1:] and waypoints[0].caption == syntax.unquoted(quoted(caption)):
                self._replace_in(0, (CAPTION,), [])  # The start's caption was typed for this step.
        self._loop_after(generation)
        return self._written()

    def delete_step(self, step: int) -> Lines:
        waypoints = self.script.waypoints
        for index in reversed(self.script.steps[step]):
            self._replace_in(index, reader.OF_A_WAYPOINT, [])
            if index:
                del self._commands[waypoints[index].first_command]
        return self._written()

    def set_autoplay(self, on: bool) -> Lines:
        self._remove_settings(("AUTOSTART", "VIEWONLY", "NOGUI"))
        self._commands[:0] = [Command("AUTOSTART")] if on else []
        return self._written()

    def set_loop(self, on: bool, reached: int) -> Lines:
        """Turn looping on or off. The loop follows the last step, or is at `reached` if there are no steps."""
        waypoints = self.script.waypoints
        at = waypoints[-1].generation + 1 if waypoints[-1].generation else reached or len(waypoints[1:2])
        if on and not at:
            raise PatternError("First run to the generation at which it should start again, or add a step.")
        self._set_loop(at if on else None)
        return self._written()

    def set_stop(self, generation: int) -> Lines:
        """Make a run pause at this generation, in place of any other STOP."""
        self._remove_settings(("STOP",))
        self._commands[:0] = [_command("STOP", *_near(generation))]
        self._loop_after(generation)
        return self._written()

    def _loop_after(self, generation: int) -> None:
        """Postpone a loop that would keep a run from reaching this generation."""
        if (loop := self.script.loop) and loop <= generation:
            self._set_loop(generation + 1)

    def _set_loop(self, at: int | None) -> None:
        tracks = [each.values[1:] for each in self._commands if each.word == "TRACKLOOP" and each.known]
        self._remove_settings(_LOOPS)
        self._commands[:0] = [Command("TRACK", velocity) for velocity in tracks[-1:]]
        self._commands[:0] = [_command("LOOP", *_near(at))] if at else []

    def _remove_settings(self, words: Sequence[str]) -> None:
        """Remove these commands, except those that follow a POI and so belong to that bookmark."""
        in_bookmark, kept = False, []
        for command in self._commands:
            in_bookmark = command.word == "POI" or (in_bookmark and command.word not in ("T", "PAUSE"))
            if command.word not in words or (in_bookmark and command.word in reader.OF_A_BOOKMARK):
                kept.append(command)
        self._commands = kept

    def _view(self, view: CameraView) -> list[Command]:
        x, y = _near(view.x - self._anchor[0], view.y - self._anchor[1])
        return [_command("X", round(x, 2)), _command("Y", round(y, 2)), _command("Z", _zoom_value(view.zoom))]

    def _extent(self, waypoint: int) -> slice:
        """Return the slice of a waypoint's commands, which ends at the next waypoint or POI."""
        starts = [each.first_command for each in self.script.waypoints]
        start, end = [*starts, len(self._commands)][waypoint : waypoint + 2]
        return slice(start, next((at for at in range(start, end) if self._commands[at].word == "POI"), end))

    def _replace_in(self, waypoint: int, words: Sequence[str], new: list[Command]) -> None:
        extent = self._extent(waypoint)
        self._commands[extent] = [each for each in self._commands[extent] if each.word not in words] + new

    def _insert_after(self, waypoint: int, new: list[Command]) -> None:
        end = self._extent(waypoint).stop
        self._commands[end:end] = new

    def _written(self) -> Lines:
        """Return the new comments. A script with only the settings that we added is removed."""
        idle = all(command.word in ("GPS", "LABELSIZE", "LABELZOOMRANGE") for command in self._commands)
        return syntax.joined(self._prose, [] if idle else self._commands)


def without_timed_commands(comments: Sequence[str]) -> Lines:
    """Remove the commands that count from the start, for saving the pattern at a later generation.

    The prose is kept, and so are the settings and labels that apply at any generation.
    """
    prose, written = syntax.split(comments)
    commands = list(migrated(written).values())
    script = reader.read(commands)
    if not script.timed:
        return tuple(comments)
    tracking = any(script.track)
    timed_labels = {
        label.command
        for label in script.labels
        if label.style.span or any(label.style.drift) or (tracking and not label.fixed)
    }
    # If the camera moves later, the first view and caption apply only to the start.
    moves_on = tracking or len(script.waypoints) > 1
    kept, at_start = [], True
    for index, command in enumerate(commands):
        word = command.word
        at_start &= word not in ("T", "PAUSE", "POI")
        if word in reader.OF_A_WAYPOINT:
            keep = at_start and (word in _SPEEDS or not moves_on)
        else:
            # Pastes and shapes, which only LifeViewer obeys, can have times of their own.
            keep = not (word in _TIMED or word in CHANGING_CELLS or word in LOSING_CONTENT)
        if keep and command.known and index not in timed_labels:
            kept.append(command)
    return syntax.joined(prose, kept)


def too_far() -> PatternError:
    return PatternError("A script reaches only 2^50 cells and generations from the start.")


def _command(word: str, *values: str | float) -> Command:
    return Command(word, tuple(each if isinstance(each, str) else numeral(each) for each in values))


def _speed(rate: int) -> Command:
    """GPS also ends the STEP of an earlier leg, so no STEP is needed."""
    return _command("GPS", min(rate, FARTHEST))


def _caption(text: str) -> list[Command]:
    return [_command(CAPTION, quoted(text))] if text.strip() else []


def _near(*values: float) -> tuple[float, ...]:
    if any(abs(value) > FARTHEST for value in values):
        raise too_far()
    return values


def _zoom_value(zoom: float) -> float:
    return round(min(zoom, reader.LARGEST_ZOOM) if zoom >= 1 else -1 / zoom, 2)


def _reading_time(caption: str) -> int:
    return max(
        _LEAST_HOLD, min(round(len(caption.encode(errors="replace")) / _BYTES_READ_A_SECOND), _LONGEST_HOLD)
    )


def _plain_style(style: Style, zoom: float) -> list[Command]:
    """Return the commands that reset `style`, so that the next label is plain text of a fixed size.

    It shows at every zoom, since any step may look at it. `zoom` is the label's own.
    """
    least, most = _LABEL_ZOOMS
    if zoom < 8 * least:
        least = 1 / FARTHEST
    resets = (
        ((style.size, style.scales) != (_LABEL_SIZE, False), _command("LABELSIZE", _LABEL_SIZE, "FIXED")),
        (style.opacity != 1, _command("LABELALPHA", 1)),
        (style.angle, _command("LABELANGLE", 0)),
        (style.span, _command("LABELT", "ALL")),
        (any(style.drift), _command("LABELTRACK", "FIXED")),
        (style.zooms != (least, most), _command("LABELZOOMRANGE", _zoom_value(least), most)),
        (style.reach is not None, _command("LABELVIEWDIST", "OFF")),
    )
    return [command for needed, command in resets if needed]
