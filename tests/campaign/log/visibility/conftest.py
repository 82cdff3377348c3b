import re
from copy import deepcopy

import pytest

from campaign.models import Membership
from rules.core.dice import Dice
from tests.support.party import rolled_back

VOLATILE = re.compile(
    r'name="(?:csrfmiddlewaretoken|nonce)" value="[^"]*"|data-game="\w+"'
    r"|<time.*?</time>|\d{4}-\d\d-\d\dT[\d:.]+(?:Z|\+00:00)",
    re.S,
)


@pytest.fixture
def blur(monkeypatch, db):
    """Loads the dice, and gives a function that numbers a text's ids in the order they appear."""
    issued, new_id = set(), Dice.new_id

    def noted(dice):
        issued.add(key := new_id(dice))
        return key

    def blurred(text):
        seen = {}

        def number(match):
            return f"<id {seen.setdefault(match[0], len(seen))}>"

        return re.sub("|".join(issued), number, VOLATILE.sub("", text))

    monkeypatch.setattr(Dice, "new_id", noted)
    monkeypatch.setattr(Dice, "roll", lambda dice, sides=6: min(sides, 2))
    return blurred


def first_difference(one, other):
    place = next((place for place, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), 0)
    return [text[max(place - 100, 0) : place + 100] for text in (one, other)]


@pytest.fixture
def differences(scene, blur):
    """Builds on the scene twice, with and without secrets, and gives what each look tells apart, by person."""

    def seen(build, looks, **how):
        with rolled_back():
            build(world := deepcopy(scene), **how)
            # Secrets rightly stir the GM's pulse, which would otherwise tell every page of theirs apart.
            Membership.objects.filter(user=world.gm.user).update(revision=0)
            return {
                (name, what): f"{response.status_code} {blur(response.getvalue().decode(errors='replace'))}"
                for name, own in looks.items()
                for look in own
                for what, response in look(world, getattr(world, name))
            }

    def compare(build, **looks):
        plain, secret = (seen(build, looks, secrets=secrets) for secrets in (False, True))
        pairs = {what: (plain.get(what, ""), secret.get(what, "")) for what in plain | secret}
        return {what: first_difference(*pair) for what, pair in pairs.items() if pair[0] != pair[1]}

    return compare
