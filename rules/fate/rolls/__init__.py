"""The ladder, the life of a roll, and answering one."""
