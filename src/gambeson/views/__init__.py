"""Answers as text, Markdown, HTML, CSV and charts, for every front end."""
