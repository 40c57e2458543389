"""What a bystander notices of one greedy account or visitor, on a real `serve`."""

import statistics
import threading
from collections import defaultdict
from contextlib import ExitStack

from tests.benchmarks.fairness.bystanders import MEASURES, Bystanders, Mailboxes, TimedHook
from tests.benchmarks.fairness.greedy import TITLES, Greedy
from tests.benchmarks.fairness.stage import SET_UPS
from tests.benchmarks.measuring import Result
from tests.support.hooks import HookServer

ROWS = {str(row): [row] for row in TITLES} | {"all": list(TITLES)}
SECONDS, QUIET_SECONDS = 11, 1.5


def run(set_ups=SET_UPS, rows=ROWS, seconds=SECONDS):
    for set_up in set_ups:
        with ExitStack() as stack:
            stage = SET_UPS[set_up](stack)
            # The quiet times of all the rows are taken together, as each row has only a few.
            quiet = defaultdict(list)
            runs = {row: _play_row(stage, ROWS[row], seconds, quiet) for row in rows}
        for row, (loaded, answers, _outages) in runs.items():
            title = "all five at once" if row == "all" else TITLES[int(row)]
            yield _worst_ratio(f"{stage.name}, {title}", loaded, quiet, answers)
        outages = [f"{cause} in row {row}" for row, ran in runs.items() for cause in ran[2]]
        name = f"{stage.name}: outages recorded"
        yield Result(name, [len(outages)], at_most=0, unit="", note=", ".join(outages))


def _play_row(stage, rows, seconds, quiet):
    """Each row has a site of its own, since what it leaves behind would load the next."""
    with Mailboxes() as mailboxes, TimedHook() as hook, HookServer() as silent_hook:
        silent_hook.dripping = True
        with stage.site(EMAIL_URL=mailboxes.url) as site:
            bystanders = Bystanders(site, stage.cast, mailboxes, hook)
            bystanders.warm_up()
            for measure, times in bystanders.measure(QUIET_SECONDS).items():
                quiet[measure] += times
            greedy = Greedy(site, stage.cast, silent_hook, seconds)
            threads = [threading.Thread(target=job) for row in rows for job in greedy.jobs(row)]
            for thread in threads:
                thread.start()
            try:
                loaded = bystanders.measure(seconds)
            finally:
                greedy.over.set()
            outages = stage.outages(site)
            site.process.terminate()  # With the one that follows, `serve` waits for nothing.
        for thread in threads:
            thread.join()
    assert greedy.answers.keys() <= {200, 201, 429, 503, "hung up", "unanswered"}, greedy.answers
    return loaded, greedy.answers, outages


def _worst_ratio(title, loaded, quiet, answers):
    ratios, notes = [], []
    for measure in MEASURES:
        if not loaded[measure]:
            notes.append(f"no {measure}")  # No move was accepted, which is the worst ratio.
            continue
        slow, usual = (1000 * statistics.median(times[measure]) for times in (loaded, quiet))
        ratios.append(slow / usual)
        notes.append(f"{measure} {slow:.0f} against {usual:.0f} ms (n={len(loaded[measure])})")
    got = ", ".join(f"{count} × {status}" for status, count in answers.items())
    note = f"{', '.join(notes)}; the greedy got {got}"
    return Result(f"{title}: a bystander's worst median", [max(ratios)], at_most=5, note=note)
