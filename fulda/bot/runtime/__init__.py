"""The serving process: its settings, its threads, and the worker for posts and jobs."""
