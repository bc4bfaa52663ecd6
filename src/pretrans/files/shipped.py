"""Where the files that come with pretrans are, and how a pack's name leads to its rules."""

from importlib import import_module
from pathlib import Path

from pretrans.errors import PretransError, did_you_mean

ENTRY = "pack.rules"
COPY_MARK = "SHIPPED.txt"  # stands in a folder that holds copies of shipped files
DEFAULT_PACK = "ja-fr"


def _folder(name: str) -> Path:
    return Path(import_module(f"pretrans.{name}").__path__[0])


GRAMMAR, RULES, LEXICONS = _folder("grammar"), _folder("rules"), _folder("lexicons")


def is_shipped(file: Path) -> bool:
    """Whether a rule file or lexicon came with pretrans, even if a snapshot has copied it."""
    folders = file.resolve().parents
    if RULES.resolve() in folders or LEXICONS.resolve() in folders:
        return True
    return any(folder.name == "shipped" and (folder / COPY_MARK).is_file() for folder in folders)


def shipped_packs() -> list[str]:
    """The names of the packs that come with pretrans."""
    return sorted(entry.parent.name for entry in RULES.glob(f"*/{ENTRY}"))


def find_pack(pack: str | Path, base: Path = Path()) -> Path:
    """The first rule file of a shipped pack, of a folder, or a rule file itself."""
    if isinstance(pack, str) and pack in shipped_packs():
        return RULES / pack / ENTRY
    path = base / pack
    entry = path / ENTRY if path.is_dir() else path
    if entry.is_file() and entry.suffix.lower() == ".rules":
        return entry
    if path.is_dir():
        raise PretransError(f"the folder {path} has no {ENTRY}, so it is not a pack.")
    raise PretransError(
        f"there is no pack '{pack}'.{did_you_mean(str(pack), shipped_packs())}"
        f" Give a folder, a .rules file, or one of: {', '.join(shipped_packs())}."
    )
