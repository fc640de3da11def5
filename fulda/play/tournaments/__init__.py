"""The stored tournament, and its pure arithmetic, in which an entrant is its seed, from 0."""
