"""Reading the arms of a configuration, each of which inherits what it does not say."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from yaml import MappingNode, Node

from pretrans.errors import PretransError, did_you_mean
from pretrans.experiment.settings import Arm, Size, Vocabulary
from pretrans.files.configuration import YamlFile
from pretrans.files.shipped import find_pack, shipped_packs
from pretrans.pack.pack import load_program
from pretrans.slots.annotation import ANNOTATIONS
from pretrans.slots.policy import SlotSettings


class ArmReader:
    """Reads arms at one size, in the order of the file. `defaults` are the experiment's own."""

    def __init__(
        self, file: YamlFile, size: Size, vocabulary: Node | None, **defaults: Any
    ) -> None:
        self.file, self.size = file, size
        pieces = (
            file.record(Vocabulary, vocabulary, size) if vocabulary else Vocabulary(shared=6000)
        )
        self.defaults = defaults | {"vocabulary": pieces}
        self.earlier: dict[str, Arm] = {}

    def read(self, name: str, node: Node) -> Arm:
        """Return the arm that `node` describes, checked, and with its paths resolved."""
        file, entries, inherited = self.file, self.file.entries(node), self.defaults
        if parent := entries.get("like"):
            if (like := file.value(str, parent, "`like`")) not in self.earlier:
                file.fail(parent, f"`like` names an earlier arm, and there is none `{like}`")
            inherited = vars(self.earlier[like])
        amended: dict[str, Any] = {
            key: self._amended(key, entries[key], inherited.get(key))
            for key in ("model", "decoding", "slots")
            if key in entries
        }
        arm = file.record(Arm, node, self.size, amended, **inherited)
        arm = self.earlier[name] = replace(arm, level=arm.level.upper())
        on_lexicons = arm.fit or arm.rare or arm.shuffle or arm.lexicon_pairs or arm.glossary
        if on_lexicons and arm.level == "C0":
            file.fail(node, f"`{name}` has settings for lexicons, but C0 only segments")
        if arm.slots and arm.mode in ANNOTATIONS:
            file.fail(node, f"`{name}` has slots, which do not go with `mode: {arm.mode}`")
        return self._located(arm, node)

    def _amended(self, key: str, node: Node, inherited: Any) -> Any:
        """These settings change only the keys that they give. `slots` may also be true or false."""
        if key == "slots":
            inherited = inherited or SlotSettings()
            if not isinstance(node, MappingNode):
                return inherited if self.file.value(bool, node, "`slots`") else None
        return self.file.record(type(inherited), node, self.size, **vars(inherited))

    def _located(self, arm: Arm, node: Node) -> Arm:
        file, base = self.file, self.file.path.parent
        glossaries = [beside(base, name) for name in arm.glossary]
        for glossary in glossaries:
            if not glossary.is_file():
                file.fail(node, f"there is no glossary {glossary}")
        try:
            entry = find_pack(arm.pack, base)
        except PretransError as error:
            file.fail(node, error.message)
        program = load_program(entry)
        if arm.level not in program.levels:
            levels = ", ".join(program.levels)
            file.fail(node, f"{program.name} has no level `{arm.level}`. Its levels are {levels}")
        rules = [rule.name for rule in program.rules]
        if strange := [rule for rule in arm.without if rule not in rules]:
            hint = did_you_mean(strange[0], rules)
            file.fail(node, f"{program.name} has no rule `{strange[0]}`.{hint}")
        pack = arm.pack if arm.pack in shipped_packs() else str((base / arm.pack).resolve())
        return replace(arm, pack=pack, glossary=tuple(map(str, glossaries)))


def beside(folder: Path, name: str) -> Path:
    """Return the path that `name` means in a configuration that lies in `folder`."""
    return folder / (Path(name).expanduser() if name.startswith("~/") else name)
