"""pretrans translate"""

import click

from pretrans.commands.corpus.faults import FaultLog
from pretrans.commands.corpus.options import corpus_options, optional_path
from pretrans.commands.glossary_options import announce_glossaries, glossary_reading_options
from pretrans.commands.options import dictionary_option
from pretrans.files.access import STDIN, check_output, display_name, writing_text
from pretrans.files.corpus.options import CorpusOptions
from pretrans.files.corpus.reader import read_source_batches
from pretrans.files.glossary.options import GlossaryOptions
from pretrans.slots.translator import Translator


@click.command("translate")
@click.argument("model")
@click.argument("file", required=False)
@click.option(
    "--glossary",
    "glossaries",
    multiple=True,
    metavar="FILE",
    help="Your own terms, which come out even if training never saw them. Repeatable.",
)
@glossary_reading_options
@dictionary_option
@corpus_options
@click.option(
    "-o", "--output", metavar="FILE", help="Write to this file, replacing it only if all goes well."
)
@click.option("-q", "--quiet", is_flag=True, help="Do not report what the model left out.")
def command(
    model: str,
    file: str | None,
    glossaries: tuple[str, ...],
    glossary_options: GlossaryOptions,
    dictionary: str | None,
    corpus_options: CorpusOptions,
    output: str | None,
    quiet: bool,
) -> None:
    """Translate raw text, in FILE or on standard input: one line out for each line in.

    MODEL is a folder that `pretrans experiment export` wrote.
    """
    file, output = optional_path(file), optional_path(output)
    translator = Translator(model, glossaries, dictionary, glossary_options)
    pack, log = translator.recipe.pack, FaultLog(display_name(file), quiet)
    announce_glossaries(pack, translator.recipe.level)
    check_output(output, file or STDIN, *translator.files)
    with writing_text(output) as stream:
        for batch in read_source_batches(file, corpus_options, pack.program.languages):
            found = translator.translate_with_faults(batch.as_lines().texts)
            for line, (text, faults) in zip(batch.lines, found, strict=True):
                stream.write(text + "\n")
                log.add(line, faults)
            stream.flush()
    log.summarise()
