"""The Doomsday Project: The Battle for Germany."""
