"""The website: what a visitor may know of the game, as pages. Only signing in and out changes anything."""
