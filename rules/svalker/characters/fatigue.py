"""Sleep, rest and collapse (S15 to S17)."""

from rules.svalker.characters.character import Svalker
from rules.svalker.characters.health import heal
from rules.svalker.play import Play
from rules.svalker.terms import Status

SLEEP_RELIEF = 3
REST_RELIEF = 1


def sleep(play: Play, sleeper: Svalker, code: str = "sleep") -> None:
    sleeper.actions_left -= 1
    sleeper.asleep = True
    healed = 0 if sleeper.fatigue else min(sleeper.healable, 1)
    relief = min(sleeper.fatigue, SLEEP_RELIEF)
    sleeper.fatigue -= relief
    play.tell(sleeper.readers, code, sleeper, relief=relief, healed=healed)
    heal(play, sleeper, healed)


def rest(play: Play, character: Svalker) -> None:
    character.actions_left -= 1
    character.asleep = False
    relief = min(character.fatigue, REST_RELIEF)
    character.fatigue -= relief
    play.tell(character.readers, "rest", character, relief=relief)


def collapse(play: Play, character: Svalker) -> None:
    """S15: an exhausted character spends its actions on Sleep. With none left, that is the next day's first action."""
    if character.status is not Status.ACTIVE:
        return
    while character.exhausted and character.actions_left:
        sleep(play, character, "collapse")
    if character.exhausted and not character.asleep:
        character.asleep = True
        play.tell(character.readers, "drops_asleep", character)
