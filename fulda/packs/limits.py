"""How large a pack may be. A test keeps docs/packs.md the same."""

MIB = 1024 * 1024
UPLOAD_BYTES = 2 * MIB
"""One upload, and each CSV file in it."""
UNPACKED_BYTES = 12 * MIB
"""All that zips and workbooks hold, together."""
ENTRIES = 200
ROWS = 20_000
ROWS_IN_ALL = 50_000
COLUMNS = 60
NEW_ROWS = 2_000
"""In each file."""
UNITS = 2_000
NAME_CHARACTERS = 80
PROSE_CHARACTERS = 600
CELL_CHARACTERS = 4_000
FAULTS = 200
