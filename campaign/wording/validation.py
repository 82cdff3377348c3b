"""Pydantic's validation errors, in the reader's language."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.wording.lines import Phrase, say

REQUIRED = gettext_lazy("This field is required.")
WHOLE_NUMBER = gettext_lazy("It must be a whole number.")
ONE_OF = gettext_lazy("It must be one of: %(expected)s.")
AN_OBJECT = gettext_lazy("A JSON object is expected.")
A_DAY = gettext_lazy("It must be a date, such as 2027-03-01.")
A_MOMENT = gettext_lazy("It must be a date and a time with its zone, such as 2027-03-01T18:00:00Z.")

CAUSES: dict[str, Phrase] = {
    "missing": REQUIRED,
    "union_tag_not_found": REQUIRED,
    "union_tag_invalid": gettext_lazy("It must be one of: %(expected_tags)s."),
    "extra_forbidden": gettext_lazy("There is no such field."),
    "one_of_two": gettext_lazy("Give either this field or “%(other)s”."),
    "one_thing": gettext_lazy("Name one thing to copy: an event, an entry, a turn or a character."),
    "bool_parsing": gettext_lazy("It must be true or false."),
    "tuple_type": gettext_lazy("It must be a list."),
    "json_invalid": gettext_lazy("The body is not valid JSON: %(error)s."),
    "dict_type": AN_OBJECT,
    "model_type": AN_OBJECT,
    "model_attributes_type": AN_OBJECT,
    "int_type": WHOLE_NUMBER,
    "int_parsing": WHOLE_NUMBER,
    "int_from_float": WHOLE_NUMBER,
    "bool_type": gettext_lazy("It must be true or false."),
    "string_type": gettext_lazy("It must be text."),
    "list_type": gettext_lazy("It must be a list."),
    **dict.fromkeys(("date_type", "date_parsing", "date_from_datetime_parsing", "date_from_datetime_inexact"), A_DAY),
    **dict.fromkeys(("datetime_type", "datetime_parsing", "datetime_from_date_parsing", "timezone_aware"), A_MOMENT),
    "enum": ONE_OF,
    "literal_error": ONE_OF,
    "greater_than_equal": gettext_lazy("It must be %(ge)s or more."),
    "less_than_equal": gettext_lazy("It must be %(le)s or less."),
    "less_than": gettext_lazy("It must be less than %(lt)s."),
    "string_too_short": gettext_lazy("It cannot be empty."),
    "too_short": gettext_lazy("It cannot be empty."),
    "string_too_long": gettext_lazy("It is too long: the limit is %(max_length)s."),
    "too_long": gettext_lazy("It is too long: the limit is %(max_length)s."),
    "string_pattern_mismatch": gettext_lazy("It contains a line break or a control character."),
}


def explain(kind: str, context: dict[str, Any]) -> str:
    if "expected" in context:
        context = context | {"expected": context["expected"].replace(" or ", ", ")}
    if kind == "too_short" and context["min_length"] > 1:
        return _("It is too short: it takes at least %(min_length)s.") % context
    return str(say(CAUSES[kind], context)) if kind in CAUSES else _("This value does not fit here.")
