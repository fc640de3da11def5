"""The staff in Stalin's World War III."""
