"""Tables of cells: delimited text and workbooks."""
