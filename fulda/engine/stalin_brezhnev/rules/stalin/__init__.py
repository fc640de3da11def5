"""What Stalin's World War III adds. A bare number is the same in Pincher and Sandown."""
