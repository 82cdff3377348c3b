from django.utils import translation


def current_language() -> str:
    return translation.get_supported_language_variant(translation.get_language() or "en")
