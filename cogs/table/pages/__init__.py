"""What people are shown. Each page is a pure function of a look at a table."""
