"""The `turnkeeper` command, which is also `manage.py`."""

import argparse
import os
import sys

from django.core.management import execute_from_command_line

USAGE = """\
usage: turnkeeper COMMAND [--data DIR] [--help]

  serve               migrate the database and serve the site
  adduser NAME        create an account and print an API token for it
  resetpassword NAME  print a one-time link that sets a new password
  backup [FILE]       copy the whole database, even while it is served
  restore FILE        replace the database with a backup
  export [CAMPAIGN]   write one campaign as JSON, or list them
  import FILE --gm U  make a new campaign of an exported one
  reindex             word every log anew for the search
  help                list Django's own commands too
"""


def main() -> None:
    # The settings depend on --data, so it is read before Django starts.
    parser = argparse.ArgumentParser(prog="turnkeeper", add_help=False, allow_abbrev=False)
    parser.add_argument("--data")
    known, rest = parser.parse_known_args()
    if known.data:
        os.environ["TURNKEEPER_DATA"] = known.data
    if rest in ([], ["-h"], ["--help"]):
        print(USAGE, end="")
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
    execute_from_command_line([sys.argv[0], *rest])
