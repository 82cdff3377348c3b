"""Models and unions whose parts are known only at run time."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Annotated, Any, TypeVar

from pydantic import Field, create_model

from rules.core.schema import Model

M = TypeVar("M", bound=Model)


def derive(name: str, base: type[M], **fields: Any) -> type[M]:
    """A subclass with fields whose types are known only at run time; each is `(type, default)`."""
    return create_model(name, __base__=base, __doc__=base.__doc__, **fields)


def any_of(options: Iterable[Any]) -> Any:
    return reduce(or_, options)


def tagged_union(models: list[type[Model]], tag: str) -> Any:
    return Annotated[any_of(models), Field(discriminator=tag)]
