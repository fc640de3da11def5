"""Maps, counters and charts, drawn with Pillow from views."""
