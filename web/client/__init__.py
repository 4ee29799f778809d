"""The browser client: one page, whose scripts are in web/static/client."""
