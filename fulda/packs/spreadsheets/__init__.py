"""CSV files, workbooks and zips, as grids of text."""
