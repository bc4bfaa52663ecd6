"""A small pack to start from."""

import re
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.pack.pack import load
from pretrans.program.model import LEVELS
from pretrans.workbench.testing import golden
from pretrans.workbench.testing.suite import golden_cases

TEMPLATES = Path(__file__).with_name("templates")


def create_pack(folder: Path, base: str | None, analyser: str) -> list[Path]:
    """The files written. The golden file gets the outputs that the new pack gives."""
    templates = sorted((TEMPLATES / ("overlay" if base else analyser)).iterdir())
    files = [folder / template.name for template in templates]
    for file in files:
        if file.exists() or file.is_symlink():
            raise PretransError("this file is there already. Choose another folder.", file)
    name = "-".join(re.findall(r"\w+", folder.resolve().name))
    name = name if re.match(r"[^\W\d]", name) else f"pack-{name}".rstrip("-")
    folder.mkdir(parents=True, exist_ok=True)
    for template, file in zip(templates, files, strict=True):
        text = template.read_text(encoding="utf-8")
        file.write_text(text.replace("$base", base or "").replace("$name", name), encoding="utf-8")
    pack = load(folder)
    for file in (file for file in files if file.suffix == golden.SUFFIX):
        cases = golden_cases(pack, file, LEVELS[-1])
        golden.accept(file, {case.text: case.outputs or {} for case in cases})
    return files
