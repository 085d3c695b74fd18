"""The web app with no server: under Pyodide, in the visitor's browser. scripts/site.py builds the site."""
