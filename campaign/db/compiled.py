"""For the few queries that every page makes: building their SQL costs Django more than running it does."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import QuerySet

Rows = list[list[Any]]


def compiled(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., Rows]:
    """Turns a function that returns a `values_list` into one that returns its rows.

    Its positional arguments must be plain keys, which can be put into the query's parameters as they are.
    Its keyword arguments shape the query, which is compiled once for each shape.
    """

    @cache
    def plan(keys: int, **shape: Any) -> tuple[str, tuple[Any, ...], Any]:
        compiler = build(*(f"{{{place}}}" for place in range(keys)), **shape).query.get_compiler(connection.alias)
        sql, params = compiler.as_sql()
        return sql, params, compiler.get_converters([column[0] for column in compiler.select])

    def run(*keys: str, **shape: Any) -> Rows:
        sql, params, converters = plan(len(keys), **shape)
        with connection.cursor() as cursor:
            cursor.execute(sql, [param.format(*keys) if isinstance(param, str) else param for param in params])
            rows = list(map(list, cursor.fetchall()))
        database = cursor.db
        for place, (functions, expression) in converters.items():
            for convert in functions:
                for row in rows:
                    row[place] = convert(row[place], expression, database)
        return rows

    return run
