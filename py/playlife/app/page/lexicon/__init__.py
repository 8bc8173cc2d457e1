"""The Lexicon's picker and cards. Start-up shows the picker first, so this file imports nothing."""
