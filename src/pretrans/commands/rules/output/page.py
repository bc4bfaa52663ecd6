"""Self-contained pages. All that comes from a corpus or a rule file is escaped."""

import os
from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

from markupsafe import Markup

from pretrans.files.access import writing
from pretrans.files.pages import render_page
from pretrans.files.shipped import RULES
from pretrans.pack.pack import Pack
from pretrans.program.levels import rank
from pretrans.workbench.wording import counted, place, share

TEMPLATES = Path(__file__).with_name("templates")


def write_page(path: str, name: str, pack: Pack, **values: Any) -> None:
    """Write the page whose template is `name` to `path`. `values` are the template's variables."""
    script = (TEMPLATES / "links.js").read_text(encoding="utf-8")
    values |= {
        "pack": pack.name,
        "language": pack.analyser.language,
        "script": Markup(script),
        "script_digest": b64encode(sha256(script.encode()).digest()).decode(),
    }
    filters: dict[str, Callable[..., str]] = {
        "place": _short_place,
        "counted": counted,
        "share": share,
        "hue": _hue,
    }
    page = render_page(TEMPLATES / f"{name}.html", values, filters)
    with writing(path) as file:
        file.write(page.encode(errors="replace"))


def _hue(level: str) -> str:
    """Return the class that colours a level. Levels above C9 use the colours of C1 and up again."""
    return f"C{(rank(level) - 1) % 9 + 1 if rank(level) else 0}"


def _short_place(origin: str) -> str:
    """Leave out the folder of the installation, which says nothing to the page's other readers."""
    return place(origin.replace(f"{RULES.parent}{os.sep}", ""))
