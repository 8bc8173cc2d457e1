"""The vocabulary of the page and the worker, a file for each feature. Both MicroPython and Pyodide import it.

Positions are CSS pixels from the canvas's top-left corner. Generations, populations and cells' coordinates are
text, because they outgrow JavaScript's numbers.
"""
