"""Pages to print for the table: the handout, the hint slips, the worksheet and the answer key."""
