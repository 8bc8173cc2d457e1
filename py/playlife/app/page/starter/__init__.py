"""The starter shows and plays a small pattern while the engine loads. It is the page's only Life logic.

It is for display only. The worker recomputes the board from its start, so the starter cannot affect a result.
"""
