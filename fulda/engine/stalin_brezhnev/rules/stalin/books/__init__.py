"""Where Pincher and Sandown differ."""
