"""What each command does to a fight. An action changes a `Play`, and returns its line for the log."""
