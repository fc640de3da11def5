"""The rule system that Brezhnev's War shares with Stalin's World War III."""
