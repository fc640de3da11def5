"""The published speeds, measured through the service and a Redis of the benchmark's own."""
