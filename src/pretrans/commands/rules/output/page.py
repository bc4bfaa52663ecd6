"""Self-contained pages. All that comes from a corpus or a rule file is escaped."""

import os
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import Any

from markupsafe import Markup

from pretrans.files.access import writing
from pretrans.files.pages import render_page
from pretrans.files.shipped import RULES
from pretrans.pack.pack import Pack
from pretrans.workbench.sentence.trace import outcome_of
from pretrans.workbench.wording import counted, place

TEMPLATES = Path(__file__).with_name("templates")


def write_page(path: str, name: str, pack: Pack, **values: Any) -> None:
    """Write the page whose template is `name` to `path`. `values` are the template's variables."""
    script = (TEMPLATES / "links.js").read_text(encoding="utf-8")
    values |= {
        "pack": pack.name,
        "language": "ja" if pack.program.analyser == "unidic" else "",
        "script": Markup(script),
        "script_digest": b64encode(sha256(script.encode()).digest()).decode(),
    }
    filters = {"place": _short_place, "outcome": outcome_of, "counted": counted}
    page = render_page(TEMPLATES / f"{name}.html", values, filters)
    with writing(path) as file:
        file.write(page.encode(errors="replace"))


def _short_place(origin: str) -> str:
    """A page is passed on to others, to whom the folder of an installation says nothing."""
    return place(origin.replace(f"{RULES.parent}{os.sep}", ""))
