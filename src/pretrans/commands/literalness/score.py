"""`pretrans literalness score`."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from pretrans.commands.literalness.options import (
    FILE,
    INPUT,
    cache_option,
    encoding_option,
    refuse,
    require_libraries,
    say,
    typed,
)
from pretrans.errors import PretransError
from pretrans.files.access import check_output, writing_text
from pretrans.files.corpus.options import CorpusOptions, format_by_suffix
from pretrans.literalness.settings import ARITHMETICS, SCORING_METHODS, ScoringSettings


@click.command("score")
@click.argument("file", type=INPUT)
@click.argument("target_file", type=INPUT, required=False)
@click.option("-o", "--output", type=FILE, help="The scored TSV; by default, standard output.")
@click.option(
    "--method",
    type=click.Choice(SCORING_METHODS),
    default=ScoringSettings.method,
    help="combined: word matches, fertility and usual translations. words: word matches"
    " alone. alignment and nmt: the two scores of Yu et al. cost: Vecalign's cost. random: a"
    " control.",
)
@click.option("--guard/--no-guard", default=True, help="Flag broken pairs as noise.")
@click.option(
    "--encoder", default=ScoringSettings.encoder, help="Sentence-transformers model, or its folder."
)
@click.option(
    "--arithmetic",
    type=click.Choice(ARITHMETICS),
    default=ScoringSettings.arithmetic,
    help="Number format of the encoder; auto takes the fastest, and float32 is exact.",
)
@click.option(
    "--mt-column",
    default=ScoringSettings.mt_column,
    help="For nmt: column of machine translations.",
)
@click.option("--mt-model", default="", help="For nmt: make the translations with this model.")
@click.option("--mt-prefix", default="", help="For nmt: text that the model needs before a source.")
@click.option(
    "--bertscore-model", default="", help="For nmt: BERTScore's encoder, if not its usual."
)
@click.option(
    "--bertscore-layer",
    type=click.IntRange(0),
    default=0,
    help="For nmt: the layer of that encoder; 0 takes the usual one.",
)
@click.option(
    "--source-lang", "--language", help="Source language, where the file or the model has several."
)
@click.option("--target-lang", "--target-language", help="Target language, likewise.")
@click.option("--column", "--field", help="Column or JSONL field of the sources, if it is unclear.")
@click.option("--target-column", "--target-field", help="Column or field of the targets, likewise.")
@encoding_option
@cache_option
def command(
    file: Path,
    target_file: Path | None,
    output: Path | None,
    source_lang: str | None,
    target_lang: str | None,
    column: str | None,
    target_column: str | None,
    encoding: str | None,
    cache: Path | None,
    **options: Any,
) -> None:
    """Write every pair back with a score; higher means less literal.

    FILE is a table with the columns source, target and perhaps doc, or TMX, or the first of two
    line-aligned files. The column `noise` says why a pair is flagged. An interrupted run resumes.
    """
    require_libraries(neural=True)
    from pretrans.literalness.corpus.bitext import open_bitext
    from pretrans.literalness.corpus.ranking import write_scored
    from pretrans.literalness.models.cache import open_cache
    from pretrans.literalness.scoring.methods import rank

    if options["method"] != "nmt":
        of_nmt = [name for name in options if name.startswith(("mt_", "bertscore_"))]
        refuse(typed(*of_nmt), "goes with --method nmt")
    if output and format_by_suffix(output) not in (None, "tsv"):
        raise PretransError("the scores are written as TSV; end the name in .tsv", output)
    check_output(output, file, target_file)
    reading = CorpusOptions(encoding, language=source_lang, target_language=target_lang)
    if format_by_suffix(file) == "jsonl":
        reading = reading._replace(field=column, target_field=target_column)
    else:
        reading = reading._replace(column=column, target_column=target_column)
    languages = source_lang or "", target_lang or ""
    with (
        open_bitext(file, target_file, options=reading) as bitext,
        open_cache(cache) as results,
        writing_text(output) as scored,
    ):
        ranking = rank(bitext, ScoringSettings(**options), results, languages)
        write_scored(bitext, ranking, scored)
    flags = Counter(filter(None, ranking.noise))
    reasons = "".join(f", {count:,} {reason}" for reason, count in flags.most_common())
    say(f"Scored {len(bitext):,} pairs; flagged {flags.total():,}{reasons.replace(',', ':', 1)}.")
