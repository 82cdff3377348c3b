"""How much a campaign can hold. Each is far above what a table brings."""

MOST_CHARACTERS = 500  # not counting the archived
MOST_ITEMS = 500  # of one holder; a stack is one
LARGEST_STACK = 9999
MOST_FIGHTERS = 100
MOST_DICE = 40  # of one roll
MOST_SIDES = 1000
MOST_CONDITIONS = 50  # of one character
LAST_TURN = 1_000_000
MOST_LISTED = 1000  # in a catalogue, a bestiary or a book; Fate's waiting rolls and compels too
