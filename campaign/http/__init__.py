"""What pages and the API have in common: errors, limits, links and downloads."""
