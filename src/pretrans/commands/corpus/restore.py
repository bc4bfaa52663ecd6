"""pretrans restore"""

from collections import deque

import click

from pretrans.commands.corpus.faults import FaultLog
from pretrans.commands.corpus.options import optional_path
from pretrans.files.access import STDIN, check_output, display_name, is_regular, writing_text
from pretrans.files.lines import read_lines
from pretrans.slots.restoring import best_candidate, restore
from pretrans.slots.slots_file import with_slots


@click.command("restore")
@click.argument("file", required=False)
@click.option(
    "--slots", required=True, metavar="SLOTS", help="The file that `apply --slots` wrote."
)
@click.option(
    "--n-best",
    type=click.IntRange(1),
    default=1,
    metavar="N",
    help="FILE has N translations of each line, best first. Take the one that keeps the most"
    " slots, and then the most words that the rules wrote.",
)
@click.option(
    "-o", "--output", metavar="FILE", help="Write to this file, replacing it only if all goes well."
)
@click.option("-q", "--quiet", is_flag=True, help="Do not report dropped or doubled slots.")
def command(file: str | None, slots: str, n_best: int, output: str | None, quiet: bool) -> None:
    """Put the hidden words back into a model's translations, in FILE or on standard input."""
    file, output = optional_path(file), optional_path(output)
    check_output(output, slots, may_replace=file or STDIN)
    if file and not output and is_regular(file) and is_regular(slots):
        deque(with_slots(read_lines(file), slots, n_best), maxlen=0)  # refuse before printing
    log, waited_for = FaultLog(display_name(file), quiet), not is_regular(file)
    with writing_text(output) as stream:
        for number, (candidates, own) in enumerate(with_slots(read_lines(file), slots, n_best)):
            text, faults = restore(best_candidate(candidates, own), own)
            stream.write(text + "\n")
            log.add(number * n_best + 1, faults)
            if waited_for:
                stream.flush()
    log.summarise()
