"""The pages: small views, forms and template tags."""
