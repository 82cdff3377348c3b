"""What any game is built on: its records, commands, events, refusals and views."""
