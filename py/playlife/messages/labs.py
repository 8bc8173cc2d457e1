"""The labs. Every message names its `lab`."""

NAMES = ("classic", "matrix", "wolfram", "chaos", "replicators", "tierra")
ON_THE_BOARD = ("replicators",)  # These open patterns on the main board, and have no exhibit.

# From the page to the worker.
OPEN_LAB = "open-lab"  # with its default settings
LEAVE_LAB = "leave-lab"
CHANGE_LAB = "change-lab"  # settings: those that differ. Starts the run again
LAB_ACTION = "lab-action"  # action, and whatever the lab's exhibit expects with it
LAB_SPEED = "lab-speed"  # index: into the exhibit's speeds
STOP_LAB_WORK = "stop-lab-work"
REDUCED_MOTION = "reduced-motion"  # reduced: whether the user has asked for less of it

# From the worker to the page: LAB, whose `event` is one of the names after it, or the lab's own.
LAB = "lab"
ENTERED = "entered"  # speeds, speed, seeded
LEFT = "left"
SETTINGS = "settings"  # settings
REPORT = "report"  # report
PROGRESS = "progress"  # share: from 0 to 1, or null once the work is over

FLAT_OUT = 0  # As a speed.
