"""Items, packs and the catalogue."""
