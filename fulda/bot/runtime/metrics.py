"""Prometheus metrics. Label them only from fixed sets, never with what people type."""

from prometheus_client import Counter, Gauge, Histogram

COMMANDS = Counter("fulda_commands", "Commands handled", ["platform", "command", "outcome"])
COMMAND_SECONDS = Histogram(
    "fulda_command_seconds", "Time from a command to its reply", ["platform", "command"]
)
POSTS = Counter("fulda_posts", "Attempts to send a post", ["platform", "outcome"])
JOBS = Counter("fulda_jobs", "Attempts to run a job", ["platform", "outcome"])
STORE_UP = Gauge("fulda_store_up", "1 if the store answered the last poll")
CONNECTED = Gauge("fulda_platform_connected", "1 while connected", ["platform"])
