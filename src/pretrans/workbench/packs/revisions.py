"""A pack as a git revision has it. Git is only read from: no checkout, no stash, no index."""

import os
import subprocess
import tempfile
from pathlib import Path

from pretrans.compiler.assemble import assemble
from pretrans.compiler.compile import compile_grammar
from pretrans.errors import PretransError
from pretrans.files.shipped import LEXICONS, RULES
from pretrans.files.sources import Sources
from pretrans.pack.pack import Pack, build_pack


def load_revision(entry: Path, revision: str, dictionary: str | None) -> Pack:
    """Load the pack that starts at `entry` as it was in a git revision. Raises PretransError."""
    with tempfile.TemporaryDirectory(prefix="pretrans-", ignore_cleanup_errors=True) as folder:
        sources = RevisionSources(entry, revision, Path(folder))
        if not sources.exists(entry) or not sources.is_versioned(entry):
            raise PretransError(f"the revision {revision} does not have this file", entry)
        try:
            program = compile_grammar(assemble(entry, sources))
            user = [str(sources.local(Path(file))) for file in program.dictionaries]
            pack = build_pack(program._replace(dictionaries=user), dictionary=dictionary)
        except PretransError as error:
            message = str(error).replace(folder + os.sep, "")
            raise PretransError(
                f"the pack does not load as it was at {revision}:\n{message}"
            ) from None
    # The copies are gone, so their rows are named as git names them: HEAD:nouns.tsv.
    lexicons = {
        name: each._replace(files=[f.replace(folder + os.sep, f"{revision}:") for f in each.files])
        for name, each in pack.lexicons.items()
    }
    return Pack(pack.program, lexicons, dictionary, pack.analyser)


class RevisionSources(Sources):
    """Answers the compiler from a commit, copying the files that it needs into `folder`.

    What git does not track, such as ignored files and an installed pretrans, is read as it is now.
    """

    def __init__(self, entry: Path, revision: str, folder: Path) -> None:
        super().__init__()
        self._folder, self._top = folder, entry.resolve().parent
        top = self._git("rev-parse", "--show-toplevel")
        if top is None:
            raise PretransError("this pack is not in a git repository", entry.parent)
        self._top = Path(os.fsdecode(top).rstrip("\n")).resolve()
        commit = self._git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        if commit is None:
            raise PretransError(f"git knows no revision '{revision}'", self._top)
        self._commit = commit.decode().strip()
        listing = self._git("ls-tree", "-r", "-z", self._commit) or b""
        rows = [os.fsdecode(row).split("\t", 1) for row in listing.split(b"\0") if row]
        self._files = {self._top / name for kind, name in rows if " blob " in kind}
        self._folders = {parent for file in self._files for parent in file.parents}
        shipped = {RULES.resolve(), LEXICONS.resolve()} - self._folders
        self._untracked = shipped | {self._top / name for kind, name in rows if " commit " in kind}

    def _git(self, *arguments: str) -> bytes | None:
        """Run git, and return its output, or None if it fails."""
        try:
            done = subprocess.run(["git", *arguments], cwd=self._top, capture_output=True)
        except FileNotFoundError:
            raise PretransError(
                "comparing with a revision needs git, which is not installed"
            ) from None
        return None if done.returncode else done.stdout

    def is_versioned(self, path: Path) -> bool:
        """Whether the revision decides what is at this path, rather than the disk."""
        path = path.resolve()
        if path in self._files or path in self._folders:
            return True
        if not path.is_relative_to(self._top) or any(map(path.is_relative_to, self._untracked)):
            return False
        return self._git("check-ignore", "--quiet", "--", str(path)) is None

    def local(self, path: Path) -> Path:
        """Return a file on disk that holds what `path` held in the revision."""
        if not self.is_versioned(path):
            return path
        name = path.resolve().relative_to(self._top)
        data = self._git("cat-file", "--filters", f"{self._commit}:{name.as_posix()}")
        if data is None:
            raise PretransError("the revision does not have this file", path)
        if path.is_file() and path.read_bytes() == data:
            return path  # and so a large lexicon is found in the cache
        copy = self._folder / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(data)
        return copy

    def exists(self, path: Path) -> bool:
        if not self.is_versioned(path):
            return super().exists(path)
        return path.resolve() in self._files or path.resolve() in self._folders

    def is_folder(self, path: Path) -> bool:
        return path.resolve() in self._folders if self.is_versioned(path) else path.is_dir()

    def read(self, path: Path) -> str:
        return super().read(self.local(path))

    def lexicon_files(self, path: Path) -> list[str]:
        if (real := path.resolve()) not in self._folders:
            return super().lexicon_files(self.local(path))
        # Which of a folder's files count is for `Sources` to say, so it is shown their names.
        names = Path(tempfile.mkdtemp(dir=self._folder))
        ignored = [file for file in path.glob("*") if not self.is_versioned(file)]
        for file in [*(file for file in self._files if file.parent == real), *ignored]:
            (names / file.name).touch()
        return [str(self.local(path / Path(name).name)) for name in super().lexicon_files(names)]
