"""Labelled documents: generated ledgers, or the user's own."""
