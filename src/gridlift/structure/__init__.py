"""Where tables are, what their grids are, and which words fill each cell."""
