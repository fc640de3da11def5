"""Stalin's World War III: Pincher, Sandown and the Grand Campaign that joins them."""
