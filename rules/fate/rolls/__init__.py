"""The ladder, the life cycle of a roll, and defending against one."""
