"""Who a player is to others, and reaching them."""
