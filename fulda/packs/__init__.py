"""Packs: a scenario's data as spreadsheets, and edited spreadsheets as a scenario's data."""
