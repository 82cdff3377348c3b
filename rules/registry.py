"""The games on offer."""

from typing import Any

from rules.core.system import System
from rules.fate.system import FateSystem
from rules.svalker.system import SvalkerSystem

SYSTEMS: dict[str, System[Any, Any]] = {system.key: system for system in (SvalkerSystem(), FateSystem())}
