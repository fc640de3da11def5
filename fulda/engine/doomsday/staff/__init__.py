"""The staff, which sees only a sandbox."""
