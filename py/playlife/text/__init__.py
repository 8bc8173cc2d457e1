"""Reading and writing numbers, names and paths as text. The page, which runs MicroPython, uses most of it too."""
