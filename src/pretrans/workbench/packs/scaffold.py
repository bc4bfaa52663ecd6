"""Writing a small pack to start from."""

import re
from pathlib import Path
from string import Template

from pretrans.analysers.registry import analyser_class
from pretrans.errors import PretransError
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.testing import golden
from pretrans.workbench.testing.suite import golden_cases

EXTENDING = Path(__file__).with_name("starter")  # the files of a pack that extends another


def create_pack(folder: Path, base: str | None, analyser: str) -> list[Path]:
    """Write a new pack into `folder`, and return its files. Nothing is overwritten.

    The pack extends the shipped pack `base` or, without one, stands alone and uses `analyser`.
    Its golden file gets the outputs that it gives.
    """
    templates = sorted((EXTENDING if base else analyser_class(analyser).starter).iterdir())
    files = [folder / template.name for template in templates]
    for file in files:
        if file.exists() or file.is_symlink():
            raise PretransError("this file is there already. Choose another folder.", file)
    values = {"name": _pack_name(folder), "base": base, "analyser": analyser}
    folder.mkdir(parents=True, exist_ok=True)
    for template, file in zip(templates, files, strict=True):
        text = Template(template.read_text(encoding="utf-8")).safe_substitute(values)
        file.write_text(text, encoding="utf-8")
    draft = PackDraft(folder)
    for file in golden.golden_files([folder]):
        if file in files:
            cases = golden_cases(draft.pack, file, draft.level())
            golden.accept(file, {case.text: case.outputs or {} for case in cases})
    return files


def _pack_name(folder: Path) -> str:
    """Return the folder's name, changed as little as a name in a rule file needs."""
    name = "-".join(re.findall(r"\w+", folder.resolve().name))
    return name if re.match(r"[^\W\d]", name) else f"pack-{name}".rstrip("-")
