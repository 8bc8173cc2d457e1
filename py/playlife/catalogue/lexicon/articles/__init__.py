"""The Lexicon as something to read. The app's cards and the site's pages are both made from this.

headwords.py   every name that can be looked up, with its slug
related.py     what each one mentions, makes and resembles
linking.py     finds the names in a sentence
wording.py     an entry's measured facts as sentences
pictures.py    draws objects that have no name
reader.py      puts them together as an `Article`, in English or Chinese

Nothing here needs NumPy, and the worker starts without it.
"""
