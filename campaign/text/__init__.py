"""Processing the text that people type. Nothing here depends on campaigns."""
