"""The questions and orders that hex wargames share. A system supplies its rules to each."""
