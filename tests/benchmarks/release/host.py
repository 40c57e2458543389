"""The process in which a probe lives. It answers one line of JSON for each that it reads."""

import json
import pkgutil
import sys
from contextlib import redirect_stdout

import django
from django.conf import settings
from django.core.management import call_command


def main(answers):
    django.setup()
    call_command("migrate", verbosity=0, skip_checks=True)
    probe = pkgutil.resolve_name(sys.argv[1])()
    print(json.dumps(str(settings.BASE_DIR)), file=answers, flush=True)
    for line in sys.stdin:
        method, arguments = json.loads(line)
        print(json.dumps(getattr(probe, method)(**arguments)), file=answers, flush=True)


if __name__ == "__main__":
    answers = sys.stdout
    with redirect_stdout(sys.stderr):
        main(answers)
