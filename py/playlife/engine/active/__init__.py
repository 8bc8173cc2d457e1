"""Runs a rule table from a list of the few cells that can cause a change."""
