"""The messages between the page and the worker, a file for each feature. Both of them import these.

Positions are CSS pixels from the canvas's top-left corner. Generations, populations and cells' coordinates
are sent as text, because they can exceed JavaScript's numbers.
"""
