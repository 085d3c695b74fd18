"""The pages and the API, as plain functions from a request to a reply. `app.respond` is the way in."""
