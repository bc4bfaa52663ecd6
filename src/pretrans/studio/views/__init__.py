"""What the page shows, as plain data made from the workbench's results."""
