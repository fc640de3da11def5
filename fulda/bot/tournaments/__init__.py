"""Running a tournament in chat: entries, rounds, results and bulletins."""
