"""What every rule system stands on. Nothing here names a title."""
