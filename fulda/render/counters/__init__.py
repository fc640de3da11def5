"""Counters and stacks."""
