"""Showing the workbench's results: in the terminal, as pages and as JUnit XML."""
