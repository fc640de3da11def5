"""Every command and every route of the board, each timed the first time that it is asked."""
