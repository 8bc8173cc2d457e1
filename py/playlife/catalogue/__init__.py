"""The patterns that come with Play Life: the Lexicon and the famous machines, and links that name them.

Their lists can be read without NumPy, because the site is built by a Python that may lack it.
Users reach them through `playlife.lexicon` and `playlife.machines`, which give the public Pattern.
"""
