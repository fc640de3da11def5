"""What a scenario is read from: counters, charts, cards and maps."""
