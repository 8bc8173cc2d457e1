"""The starter shows a small pattern, and plays it, while the engine loads. It is the page's only Life logic.

It only shows: the worker computes the board from its start, so the starter cannot spoil a result.
"""
