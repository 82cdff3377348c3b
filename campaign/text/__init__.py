"""What people type. Nothing here knows of a campaign."""
