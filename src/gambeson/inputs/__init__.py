"""What the user gives: files, sheets, stat blocks, a rule set and a question."""
