"""`pretrans literalness translate`."""

from pathlib import Path

import click

from pretrans.commands.corpus.options import corpus_options
from pretrans.commands.literalness.options import FILE, INPUT, beams_option, require_libraries
from pretrans.files.access import STDIN, check_output, writing_text
from pretrans.files.corpus.options import CorpusOptions
from pretrans.literalness.settings import STYLES

CHUNK = 512  # lines that are translated before any is written


@click.command("translate")
@click.argument("model")
@click.argument("file", type=INPUT, required=False)
@click.option("-o", "--output", type=FILE, help="The translations; by default, standard output.")
@click.option(
    "--style",
    type=click.Choice(STYLES),
    default="free",
    help="Force a model trained with mdl to a style; free lets it choose.",
)
@click.option("--prefix", default="", help="Text before each source; by default, as in training.")
@click.option("--source-lang", default="", help="For a multilingual model; by default, as trained.")
@click.option("--target-lang", default="", help="For a multilingual model; by default, as trained.")
@beams_option
@corpus_options
def command(
    model: str,
    file: Path | None,
    output: Path | None,
    style: str,
    prefix: str,
    source_lang: str,
    target_lang: str,
    beams: int,
    corpus_options: CorpusOptions,
) -> None:
    """Translate each line of FILE or of standard input, or each source of a table."""
    require_libraries(neural=True)
    from tqdm import tqdm

    from pretrans.batch.parallel import in_batches
    from pretrans.files.corpus.reader import read_sources
    from pretrans.literalness.models.translator import StyleTranslator

    check_output(output, file or STDIN)
    languages = source_lang, target_lang
    translator = StyleTranslator(model, prefix=prefix, beams=beams, languages=languages)
    with writing_text(output) as translations:
        texts = (text for _, text in read_sources(file, corpus_options))
        for sources in in_batches(tqdm(texts, unit=" lines", mininterval=2, delay=2), CHUNK):
            translations.writelines(f"{line}\n" for line in translator.translate(sources, style))
