"""The computer player, as far as the system's titles share it."""
