"""`pretrans literalness train`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from pretrans.commands.literalness.options import (
    FOLDER,
    INPUT,
    SEED,
    cache_option,
    refuse,
    require_libraries,
    say,
    typed,
)
from pretrans.errors import PretransError
from pretrans.files.access import content_suffix
from pretrans.literalness.settings import KEEP_CHOICES, TRAINING_METHODS, FineTuningSettings

DEFAULTS = FineTuningSettings()
POSITIVE, FRACTION = click.IntRange(1), click.FloatRange(0, 1, max_open=True)


@click.command("train")
@click.argument("source", type=click.Path(exists=True, path_type=Path), metavar="SPLIT_OR_CONFIG")
@click.option("-o", "--output", type=FOLDER, required=True, help="The model's or grid's folder.")
@click.option(
    "--method",
    type=click.Choice(TRAINING_METHODS),
    default=DEFAULTS.method,
    help="baseline: all pairs alike. mdl: each target opens with its style's token. curriculum:"
    " the literal pairs, then the others.",
)
@click.option("--model", default=DEFAULTS.model, help="Hugging Face name or folder to start from.")
@click.option("--prefix", default="", help="Text to put before each source.")
@click.option("--source-lang", default="", help="For a multilingual model; by default, detected.")
@click.option("--target-lang", default="", help="For a multilingual model; by default, detected.")
@click.option("--seed", type=SEED, default=DEFAULTS.seed, help="Decides the order and the dropout.")
@click.option("--epochs", type=POSITIVE, default=DEFAULTS.epochs, help="Epochs in each stage.")
@click.option(
    "--updates",
    type=click.IntRange(0),
    default=0,
    show_default=False,
    help="Train for this many updates in all, in place of --epochs.",
)
@click.option("--batch-size", type=POSITIVE, default=DEFAULTS.batch_size, help="Pairs in a batch.")
@click.option(
    "--learning-rate",
    type=click.FloatRange(0, 1, min_open=True),
    default=DEFAULTS.learning_rate,
    help="AdamW's highest rate, which falls to 0 by the end of a stage.",
)
@click.option(
    "--warmup", type=FRACTION, default=0.0, help="Share of a stage over which the rate first rises."
)
@click.option(
    "--label-smoothing", type=FRACTION, default=0.0, help="0.1 is usual when training from scratch."
)
@click.option(
    "--max-length",
    type=click.IntRange(4),
    default=DEFAULTS.max_length,
    help="Longer sentences are cut to this many tokens.",
)
@click.option(
    "--keep",
    type=click.Choice(KEEP_CHOICES),
    default=DEFAULTS.keep,
    help="Keep the epoch with the least loss of this kind, or the last.",
)
@click.option("--dev", type=INPUT, help="Pairs for the dev loss; by default, the split's dev.tsv.")
@click.option("--name", help="The arm's name in reports, which its seeds share.")
@click.option("--corpus", type=INPUT, help="For a grid: use this corpus, not the one it names.")
@cache_option
def command(
    source: Path,
    output: Path,
    dev: Path | None,
    name: str | None,
    corpus: Path | None,
    cache: Path | None,
    **options: Any,
) -> None:
    """Fine-tune a model on a split, or run a whole grid from its YAML file.

    Run the same command again to resume. With a grid, options replace its training settings.
    """
    require_libraries(neural=True)
    if options["updates"]:
        refuse(typed("epochs"), "and --updates both set the length of training; give one")
    if source.is_dir():
        from pretrans.literalness.training.folder import train
        from pretrans.literalness.training.plan import plan_training

        refuse(typed("corpus"), "goes with a grid's file, not with a split")
        settings = FineTuningSettings(**options)
        plain = settings.method == "baseline"
        name = name or ("baseline" if plain else f"{settings.method} {source.resolve().name}")
        record = train(plan_training(source, settings, dev), output, name)
        click.echo(f"{output} is trained; last loss {record.losses[-1]:.3f}")
        return

    from pretrans.evaluation.writers import write_report
    from pretrans.literalness.grid.configuration import read_grid
    from pretrans.literalness.grid.run import run_grid
    from pretrans.literalness.models.cache import open_cache

    if content_suffix(source) not in (".yaml", ".yml"):
        raise PretransError("give a folder made by `split`, or a grid's .yaml file", source)
    refuse(typed("method", "seed", "dev", "name"), "goes with a split; a grid sets its own")
    grid = read_grid(source)
    changes = {option: options[option] for option in typed(*options)}
    if "epochs" in changes:
        changes["updates"] = 0
    grid = replace(grid, training=replace(grid.training, **changes))
    with open_cache(cache) as results:
        report = run_grid(replace(grid, corpus=[corpus]) if corpus else grid, output, results, say)
    click.echo("\n".join(map(str, write_report(report, output))))
