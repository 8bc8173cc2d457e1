"""Saving the board under a name, opening what My patterns lists, and reading an export."""

from dataclasses import replace

from playlife.app.board.context import BoardContext
from playlife.app.board.document.opened_board import BoardState, OpenedBoard
from playlife.app.board.storage.autosave import Autosave
from playlife.app.board.storage.recorder import Recorder, summary_of
from playlife.app.messages.storage import my_patterns as messages
from playlife.errors import PatternError
from playlife.formats.records.boards import Record, RecordWriter, read_record
from playlife.formats.records.exports import read_export
from playlife.formats.records.progress import write_progress


class MyPatterns:
    """Handles the commands of the My patterns tab. The page does the storing."""

    def __init__(self, context: BoardContext, recorder: Recorder, autosave: Autosave) -> None:
        self._channel, self._document, self._opener = context.channel, context.document, context.opener
        self._recorder, self._autosave, self._modes = recorder, autosave, context.modes
        self._channel.on(messages.OpenRecord, self._open)
        self._channel.on(messages.SavePattern, self._save)
        self._channel.on(messages.SavedAs, self._note_saved)
        self._channel.on(messages.Renamed, self._rename)
        self._channel.on(messages.Deleted, self._note_deleted)
        self._channel.on(messages.Import, self._import)
        self._channel.report(messages.SAVED_AS, lambda: self._document.opened_board.saved_as)

    def _open(self, sent: messages.OpenRecord) -> None:
        record = read_record(sent.data)
        if sent.name:  # A saved pattern counts as unedited when it is opened.
            record = replace(_renamed(record, sent.name), edited=False)
        state = BoardState.COPY if record.edited else BoardState.WATCHED
        self._opener.open(record, OpenedBoard(state, digest=sent.digest, saved_as=sent.saved_as))

    def _save(self, sent: messages.SavePattern) -> None:
        if self._modes.replacement:
            raise PatternError("Your board is put aside while a lab is open. Go back to it to save it.")
        document = self._document
        document.land_floating()
        if document.name != sent.name:
            document.edit(name=sent.name)
        data, summary = self._recorder.record(self._autosave.holds_work)
        if document.opened_board.edited:
            document.opened_board.state = BoardState.SAVING
        self._channel.send(
            messages.PatternRecord(slot=document.opened_board.slot, id=sent.id, summary=summary, data=data)
        )

    def _note_saved(self, sent: messages.SavedAs) -> None:
        opened_board = self._document.opened_board
        if sent.slot == opened_board.slot:
            opened_board.saved_as = sent.id
            if opened_board.state is BoardState.SAVING:
                opened_board.state = BoardState.WATCHED
            self._autosave.send_again()

    def _rename(self, sent: messages.Renamed) -> None:
        document, opened_board = self._document, self._document.opened_board
        if (opened_board.saved_as, document.name) == (sent.id, sent.before) and not self._modes.replacement:
            state = opened_board.state
            document.edit(name=sent.name)
            if state is BoardState.WATCHED:
                # The page has already stored the new name, so this is not an unsaved edit.
                opened_board.state = state
                self._autosave.send_again()

    def _note_deleted(self, sent: messages.Deleted) -> None:
        opened_board = self._document.opened_board
        if sent.id == opened_board.saved_as or sent.digest == opened_board.digest:
            opened_board.note_edit()
            self._autosave.send_again()

    def _import(self, sent: messages.Import) -> None:
        try:
            export = read_export(sent.data)
        except PatternError as error:
            self._channel.error(error, messages.ImportRefused)
            return
        for saved, entries in ((True, export.patterns), (False, export.boards)):
            for name, picture, time, record, old_digest in entries:
                data, digest = RecordWriter().write(record)
                summary = summary_of(replace(record.pattern, name=name), digest, picture)
                self._channel.send(
                    messages.ImportedPattern(
                        saved=saved, summary=summary, time=time, old_digest=old_digest, data=data
                    )
                )
        for time, text in export.searches:
            self._channel.send(messages.ImportedSearch(time=time, text=text))
        for time, lab, text in export.runs:
            self._channel.send(messages.ImportedRun(time=time, lab=lab, text=text))
        for time, kind, name, code in export.code:
            self._channel.send(messages.ImportedCode(time=time, kind=kind, name=name, code=code))
        for title, challenges in export.teaching:
            self._channel.send(messages.ImportedSet(title=title, challenges=challenges))
        progress = [write_progress(each) for each in export.challenges]
        self._channel.send(messages.Imported(left_out=export.left_out, progress=progress))


def _renamed(record: Record, name: str) -> Record:
    return replace(
        record,
        pattern=replace(record.pattern, name=name),
        start=record.start and replace(record.start, name=name),
        slug=record.slug if name == record.pattern.name else "",
    )
