"""`gambeson serve`: the web app on a socket, behind a guard, answered by worker processes."""
