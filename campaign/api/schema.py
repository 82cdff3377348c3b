"""The OpenAPI document."""

from typing import Any

from drf_spectacular.contrib.pydantic import PydanticExtension
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.views import SpectacularJSONAPIView
from pydantic.json_schema import CoreModeRef, CoreRef, DefsRef, GenerateJsonSchema

from campaign.games.registry import GAMES


class NamedByGame(GenerateJsonSchema):
    """Prefixes a game's models with the game's name, as both games have a `Check` and a `Sheet`."""

    def get_defs_ref(self, core_mode_ref: CoreModeRef) -> DefsRef:
        ref, mode = core_mode_ref
        module, _dot, name = ref.rpartition(".")
        for system in GAMES:
            if module.startswith(f"rules.{system}.") and not name.startswith(system.title()):
                ref = CoreRef(f"{module}.{system.title()}{name}")
        return super().get_defs_ref((ref, mode))


class Models(PydanticExtension):  # type: ignore[no-untyped-call]
    priority = 1

    def map_serializer(self, auto_schema: Any, direction: str) -> Any:
        schema = self.target.model_json_schema(
            ref_template="#/components/schemas/{model}", schema_generator=NamedByGame, mode="serialization"
        )
        for name, part in schema.pop("$defs", {}).items():
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, part, name)  # type: ignore[no-untyped-call]
            auto_schema.registry.register_on_missing(component)
        return schema


view = SpectacularJSONAPIView.as_view()
