"""Translated pages are made from the English and a catalogue. See docs/translating.md."""
