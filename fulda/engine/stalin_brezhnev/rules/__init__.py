"""The rules that the books share. They number them differently, so a citation here names its
book; "Stalin" is both Pincher and Sandown."""
