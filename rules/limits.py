"""How much a campaign can hold. Each is far above what a table brings."""

MOST_CHARACTERS = 500
MOST_ITEMS = 500  # of one holder; a stack is one
MOST_FIGHTERS = 100
MOST_DICE = 40  # of one roll
MOST_SIDES = 1000
