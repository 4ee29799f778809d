"""Settings for the website and the browser client."""
