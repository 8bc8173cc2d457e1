"""The JSON in which the browser stores and exports boards."""
