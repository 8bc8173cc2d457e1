"""The web app, which is built on the library."""
