"""Users: logging in, which campaigns they may enter, and what is remembered for them."""
