"""Messages about the Python console."""

# From the page to the worker.
RUN_SCRIPT = "run-script"  # code; seconds: its time limit. Answered by the three below, in order
RESCUE = "rescue"  # data: as SCRIPT_STARTED gave it, for a worker that was restarted during the run

# From the worker to the page.
SCRIPT_STARTED = "script-started"  # data: the board and its undo steps. Held in memory only, never stored
SCRIPT_OUTPUT = "script-output"  # text; any number of these
SCRIPT_ENDED = "script-ended"  # error: a traceback or ""; late: out of time; cut: some output was left out
