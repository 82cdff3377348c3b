"""Backs up and restores with pg_dump, pg_restore and psql, using Django's connection settings."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection

from campaign.backups.errors import BackupError

MAGIC = b"PGDMP"


def run(
    program: str,
    *arguments: str | Path,
    variables: dict[str, str] | None = None,
    stdin: IO[bytes] | int = subprocess.DEVNULL,
    stdout: IO[bytes] | int = subprocess.PIPE,
) -> bytes:
    if shutil.which(program) is None:
        raise BackupError(f"{program} is not installed: install PostgreSQL's client programs, and put them on PATH")
    environment = os.environ | (variables or {})
    done = subprocess.run([program, *arguments], env=environment, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE)
    if done.returncode:
        raise BackupError(done.stderr.decode(errors="replace").strip() or f"{program} ended with {done.returncode}")
    return done.stdout


@contextmanager
def access() -> Iterator[tuple[list[str], dict[str, str]]]:
    """Connection arguments and environment variables. Secrets stay out of the arguments, which `ps` shows."""
    from psycopg import conninfo, pq  # imported here, so that a server on SQLite never loads psycopg

    is_secret = {option.keyword.decode(): option.dispchar == b"*" for option in pq.Conninfo.get_defaults()}
    options = {name: str(value) for name, value in connection.get_connection_params().items() if name in is_secret}
    variables = {"PGPASSWORD": options.pop("password")} if "password" in options else {}
    with tempfile.TemporaryDirectory() as private:
        # Other secrets, such as a client key's password, have no environment variable, so they go in a file.
        if secrets := [f"{name}={options.pop(name)}" for name in list(options) if is_secret[name]]:
            file = Path(private, "service")
            file.write_text("\n".join(["[turnkeeper]", *secrets, ""]), "utf-8")
            variables |= {"PGSERVICEFILE": str(file), "PGSERVICE": "turnkeeper"}
        yield ["--no-password", f"--dbname={conninfo.make_conninfo(**options)}"], variables


def answer(query: str) -> str:
    with connection.cursor() as cursor:
        return str(cursor.execute(query).fetchone()[0])


def read_through(dump: Path) -> None:
    run("pg_restore", "--file=-", dump.absolute(), stdout=subprocess.DEVNULL)


def rows(dump: Path, table: str) -> list[list[str]]:
    script = run("pg_restore", "--data-only", f"--table={table}", "--file=-", dump.absolute())
    copied = script.decode(errors="replace").replace("\r\n", "\n").partition("FROM stdin;\n")[2]
    lines = copied.split("\n")
    return [line.split("\t") for line in lines[: lines.index("\\.")]] if copied else []


def is_served() -> bool:
    """Whether another process of Turnkeeper is connected."""
    others = "datname = current_database() AND application_name = current_setting('application_name')"
    return answer(f"SELECT count(*) FROM pg_stat_activity WHERE {others} AND pid <> pg_backend_pid()") != "0"


class PostgreSQL:
    suffix = ".pgdump"

    def exists(self) -> bool:
        return bool(connection.introspection.table_names())

    def size(self) -> int:
        """An upper bound on the size of a dump, which is compressed and holds no indexes."""
        return int(answer("SELECT pg_database_size(current_database())"))

    def copy(self, target: Path) -> None:
        with access() as (arguments, variables):
            run(
                "pg_dump",
                *arguments,
                "--format=custom",
                "--lock-wait-timeout=60s",
                f"--file={target}",
                variables=variables,
            )
        read_through(target)

    def inspect(self, source: Path) -> tuple[set[tuple[str, str]], int]:
        """Checks a backup file, and returns its applied migrations and its number of accounts."""
        with source.open("rb") as file:
            if file.read(len(MAGIC)) != MAGIC:
                raise BackupError(f"{source} is not a backup of Turnkeeper on PostgreSQL")
        try:
            read_through(source)
        except BackupError as error:
            raise BackupError(f"cannot read all of {source}: {error}") from error
        return {(row[1], row[2]) for row in rows(source, "django_migrations")}, len(rows(source, "campaign_user"))

    def replace_with(self, source: Path) -> None:
        """In one transaction. `pg_restore --clean` alone would trip on tables that are newer than the dump."""
        tables = ", ".join(map(connection.ops.quote_name, connection.introspection.table_names()))
        drop = [f"--command=DROP TABLE {tables} CASCADE"] if tables else []
        as_script = ["--clean", "--if-exists", "--no-owner", "--no-privileges", "--no-tablespaces", "--file=-"]
        at_once = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        # A file rather than a pipe: if a pipe broke, psql would commit the part that it had received.
        with tempfile.TemporaryFile(dir=settings.DATA) as script, access() as (arguments, variables):
            schema = answer("SELECT current_schema()")
            run("pg_restore", *as_script, f"--schema={schema}", "--strict-names", source.absolute(), stdout=script)
            script.seek(0)
            run("psql", *arguments, *at_once, *drop, "--file=-", variables=variables, stdin=script)
