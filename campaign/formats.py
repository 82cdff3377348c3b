"""From each stored format to the next. A data migration and the import take the same steps.

A step describes data as it was, so it names its fields itself, and asks nothing of today's rules.
"""

from rules.schema import Json

# Fate's consequences are logged as `severity:track`.
TEXTS_OF_FORMAT_1 = {"looks", "personality", "history", "aspects", "stunts", "mild", "moderate", "severe", "extreme"}
CODES_WITH_TEXTS = ("adjust", "describe", "revise", "joins", "undo")


def without_texts(code: str, params: Json) -> Json:
    if code == "undo":
        quote = params["quote"]
        return params | {"quote": quote | {"params": without_texts(quote["code"], quote["params"])}}
    if code == "joins" and "aspects" in params:
        return params | {"aspects": []}
    if code in ("adjust", "describe", "revise"):
        changes = [
            {"field": change["field"]} if change["field"].partition(":")[0] in TEXTS_OF_FORMAT_1 else change
            for change in params["changes"]
        ]
        return params | {"changes": changes}
    return params


def params_in_format_2(code: str, audience: str, params: Json, gm_params: Json) -> tuple[Json, Json]:
    """Format 1 kept the texts of a sheet among an event's public parameters."""
    public = params if audience == "gm" else without_texts(code, params)
    return public, {name: value for name, value in params.items() if value != public[name]} | gm_params
