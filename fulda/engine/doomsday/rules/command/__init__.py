"""Lines of communication, activations, reserves and headquarters (3.6, 5-7, 12)."""
