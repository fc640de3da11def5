"""What every picture is drawn with: shapes, lettering, colours, the page and its encoding."""
