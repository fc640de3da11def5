"""Tables, tracks and the other pictures that are not maps."""
