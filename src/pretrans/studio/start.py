"""The first screen: making a pack, or opening one that lies under the current folder."""

from itertools import count
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.files.shipped import DEFAULT_PACK, ENTRY, find_pack, shipped_packs
from pretrans.studio.project import Json
from pretrans.workbench.packs.scaffold import create_pack

MAX_LISTED = 12  # packs
TITLES = {"ja-fr": "Japanese to French", "ja-en": "Japanese to English"}
STANDING_ALONE = {
    "unidic": ("Japanese to another language", "A few sample rules, to grow into your own."),
    "words": ("A language written with spaces", "A few sample rules that work on plain words."),
}


class FirstScreen:
    """`wanted` is what --pack named: a shipped pack to build on, or a folder to make."""

    def __init__(self, wanted: str | None = None) -> None:
        self._home = Path.cwd()
        self._kind = wanted if wanted in shipped_packs() else DEFAULT_PACK
        self._folder = None if wanted in shipped_packs() else wanted

    def choices(self) -> Json:
        """Describe what the user can start from."""
        shipped = sorted(shipped_packs(), key=lambda name: name != DEFAULT_PACK)
        building = "Builds on the rules and lexicons of {}."
        kinds = {name: (TITLES.get(name, name), building.format(name)) for name in shipped}
        names = ("my-pack" if n == 1 else f"my-pack-{n}" for n in count(1))
        return {
            "folder": str(self._home),
            "name": self._folder or next(name for name in names if not Path(name).exists()),
            "packs": self._packs(),
            "kind": self._kind,
            "kinds": [
                {"value": value, "title": title, "text": text}
                for value, (title, text) in (kinds | STANDING_ALONE).items()
            ],
        }

    def entry(self, folder: str, kind: str | None) -> Path:
        """Return the first rule file of a listed pack or, with a `kind`, of a new one."""
        path = self._home / folder
        if kind is None:
            if folder not in self._packs():
                raise PretransError(f"There is no pack '{folder}' in {self._home}.")
            return find_pack(path)
        if kind not in (*shipped_packs(), *STANDING_ALONE):
            raise PretransError("Choose what the pack starts from.")
        inside = folder.isprintable() and self._home.resolve() in path.resolve().parents
        if folder != self._folder and not inside:
            raise PretransError(f"Give the name of a folder to make in {self._home}.")
        if (path / ENTRY).exists():
            raise PretransError(f"There is a pack in '{folder}' already. Choose another name.")
        base = None if kind in STANDING_ALONE else kind
        create_pack(path, base, "unidic" if base else kind)
        return find_pack(path)

    def _packs(self) -> list[str]:
        entries = [*self._home.glob(ENTRY), *sorted(self._home.glob(f"[!.]*/{ENTRY}"))]
        return [entry.parent.relative_to(self._home).as_posix() for entry in entries[:MAX_LISTED]]
