"""One thin adapter for each place that people play, and the code that they share."""
