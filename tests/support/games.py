"""Each game's scene, for the tests that hold of them all."""

from tests.support.fate_scene import WatchedFate
from tests.support.svalker_scene import Watched

SCENES = {"svalker": Watched, "fate": WatchedFate}
EVERY_COMMAND = [(system, kind) for system, scene in SCENES.items() for kind in scene.commands]
EVERY_FORM = [(system, name) for system, scene in SCENES.items() for name in scene.forms]
