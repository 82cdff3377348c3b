"""Compiles the translations, and puts the top-level templates and static files inside the wheel's `campaign`."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def compile_translations(root: Path) -> None:
    for source in root.glob("campaign/locale/*/LC_MESSAGES/*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as binary:
            write_mo(binary, read_po(text))


class AssetsHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_translations(Path(self.root))
        # An editable install reads them from the checkout; a copy would shadow the `campaign` package there.
        if version != "editable":
            build_data["force_include"] |= {"templates": "campaign/templates", "static": "campaign/static"}


if __name__ == "__main__":
    compile_translations(Path(__file__).parent)
