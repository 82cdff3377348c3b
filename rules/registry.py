"""The games on offer."""

from typing import Any

from rules.fate.system import FateSystem
from rules.svalker.system import SvalkerSystem
from rules.system import System

SYSTEMS: dict[str, System[Any, Any]] = {system.key: system for system in (SvalkerSystem(), FateSystem())}
