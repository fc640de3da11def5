"""Builds hex maps from open geodata; see README.md."""
