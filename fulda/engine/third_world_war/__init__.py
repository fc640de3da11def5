"""The Third World War: one rule system, with a scenario for each front."""
