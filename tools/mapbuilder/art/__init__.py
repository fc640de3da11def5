"""The look of the real ground under each map. It changes no hex."""
