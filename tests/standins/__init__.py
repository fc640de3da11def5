"""Offline stand-ins for Discord and Slack, with one driver for both: see `driver.Chat`."""
