"""Makes `manage.py test` run pytest, whose tests Django's own runner would not find."""

import os
import subprocess
import sys


class PytestRunner:
    def __init__(self, failfast=False, keyword=None, **options):
        self.flags = ["-m", "not packaging", *(["-x"] if failfast else []), *(["-k", keyword] if keyword else [])]

    @classmethod
    def add_arguments(cls, parser):
        parser.add_argument("-k", dest="keyword", help="Runs only the tests that match this pytest expression.")

    def run_tests(self, labels):
        # In a process of its own, because this one has already loaded the real settings.
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        return subprocess.call([sys.executable, "-m", "pytest", *self.flags, *labels], env=environment)
