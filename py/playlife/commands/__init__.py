"""The command line. `cli` parses the arguments, and the larger commands have a module each."""
