"""For the few queries that every page makes. Building their SQL anew would take a quarter of the page's time."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.db import connection
from django.db.models import Expression, Field, QuerySet

Rows = list[Any]


class Slot(Expression):
    """Stands for a value while a query is built, and is its parameter until the query is run."""

    def __init__(self, place: int) -> None:
        super().__init__(Field())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


def compiled(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., Rows]:
    """Turns a function that returns a `values_list` into one that returns its rows.

    `build` gets a `Slot` for each positional argument, which must be a string or an integer. Keyword arguments reach it
    as they are, and the SQL is built once for each set of them.
    """

    @lru_cache
    def plan(slots: int, **shape: Any) -> tuple[str, Any, Any]:
        compiler = build(*map(Slot, range(slots)), **shape).query.get_compiler(connection.alias)
        sql, params = compiler.as_sql()
        return sql, params, compiler.get_converters([column[0] for column in compiler.select])

    def run(*values: str | int, **shape: Any) -> Rows:
        sql, params, converters = plan(len(values), **shape)
        with connection.cursor() as cursor:
            cursor.execute(sql, [values[each.place] if isinstance(each, Slot) else each for each in params])
            rows = list(map(list, cursor.fetchall()))
        for column, (functions, expression) in converters.items():
            for convert in functions:
                for row in rows:
                    row[column] = convert(row[column], expression, cursor.db)
        return rows

    return run
