"""The files that a pack was compiled from, so that a cached pack is never stale."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from pretrans.errors import PretransError

MAX_RULE_FILE = 4 * 2**20  # bytes
LEXICON_SUFFIXES = (".tsv", ".csv", ".txt", ".xlsx", ".tbx")


class Sources:
    """Looks at files for the compiler, and remembers each question with its answer.

    `unsaved` maps the paths of rule files and lexicons to texts that are read in their place,
    such as an editor's buffers. Such a file need not exist on disk.
    """

    def __init__(self, unsaved: Mapping[Path, str] | None = None) -> None:
        self.unsaved = {Path(path).resolve(): text for path, text in (unsaved or {}).items()}
        self.seen: list[tuple[str, str, object]] = []
        self._resolved: dict[Path, Path] = {}

    def resolved(self, path: Path) -> Path:
        """The absolute path without links, which is slow to find and so is found once."""
        if path not in self._resolved:
            self._resolved[path] = path.resolve()
        return self._resolved[path]

    def unsaved_text(self, path: Path) -> str | None:
        """The text that stands in for the file at `path`, if any."""
        return self.unsaved.get(self.resolved(path)) if self.unsaved else None

    def exists(self, path: Path) -> bool:
        """Whether there is a file or a folder at `path`."""
        if self.unsaved_text(path) is not None:
            return True
        self.seen.append(("exists", str(path), found := _exists(path)))
        return found

    def is_folder(self, path: Path) -> bool:
        """Whether `path` is a folder."""
        return path.is_dir()  # what is in the path is asked next, and shows any change

    def lexicon_files(self, path: Path) -> list[str]:
        """The files of terms in a folder, in order, or else the file itself."""
        self.seen.append(("files", str(path), files := _lexicon_files(path)))
        return files

    def read(self, path: Path) -> str:
        """The text of a rule file. Raises PretransError if it is too large or not UTF-8."""
        text = self.unsaved_text(path)
        data = _read(path) if text is None else text.encode(errors="replace")
        self.seen.append(("content", str(path), sha256(data).hexdigest()))
        if len(data) > MAX_RULE_FILE:
            limit = f"a rule file may have {MAX_RULE_FILE >> 20} MB. Put long lists in a lexicon."
            raise PretransError(limit, path)
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise PretransError("this is not UTF-8. Save the file as UTF-8.", path, line) from None


def unchanged(seen: list[tuple[str, str, object]]) -> bool:
    """Whether the disk still gives the answers that a `Sources` remembered as `seen`."""
    questions = {
        "exists": _exists,
        "files": _lexicon_files,
        "content": lambda path: sha256(_read(path)).hexdigest(),
    }
    try:
        return all(questions[question](Path(path)) == answer for question, path, answer in seen)
    except OSError:
        return False


def _exists(path: Path) -> bool:
    try:
        return path.is_file() or path.is_dir()
    except OSError:  # such as a name too long for the file system
        return False


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_RULE_FILE + 1)


def _lexicon_files(path: Path) -> list[str]:
    if not path.is_dir():
        return [str(path)]
    # Editors leave files such as .#nouns.tsv and ~$nouns.xlsx beside those that are open.
    files = (file for file in path.iterdir() if not file.name.startswith((".", "~")))
    return sorted(str(file) for file in files if file.suffix.lower() in LEXICON_SUFFIXES)
