"""The Pyodide side of the page: it connects the board to the browser."""
