"""The website and the browser client."""
