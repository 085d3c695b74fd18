"""Tables of gear in CSV files, spreadsheets and pasted text, from cells to entries."""
