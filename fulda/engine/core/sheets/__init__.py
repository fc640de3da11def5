"""What a player does with orders: check and run a sheet, preview it, undo it, or file it."""
