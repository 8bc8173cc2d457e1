"""The messages between the page and the worker, a file for each feature. MicroPython and Pyodide both import
them.

Positions are CSS pixels from the canvas's top-left corner. Generations, populations and cells' coordinates
are sent as text, because they can exceed JavaScript's numbers.
"""
