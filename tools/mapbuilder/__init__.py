"""Builds hex maps from open geodata; see docs/maps.md."""
