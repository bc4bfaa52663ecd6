"""Self-contained pages. All that comes from a corpus or a rule file is escaped."""

import os
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from pretrans.files.access import writing
from pretrans.files.shipped import RULES
from pretrans.pack.pack import Pack
from pretrans.workbench.terminal import counted, place
from pretrans.workbench.trace import outcome_of

PAGES = Path(__file__).with_name("pages")


def write_page(path: str, name: str, pack: Pack, **values: Any) -> None:
    environment = Environment(
        loader=FileSystemLoader(PAGES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"place": _short_place, "outcome": outcome_of, "counted": counted}
    script = (PAGES / "links.js").read_text(encoding="utf-8")
    page = environment.get_template(f"{name}.html").render(
        values,
        pack=pack.name,
        language="ja" if pack.program.analyser == "unidic" else "",
        script=Markup(script),
        script_digest=b64encode(sha256(script.encode()).digest()).decode(),
    )
    with writing(path) as file:
        file.write(page.encode(errors="replace"))


def _short_place(origin: str) -> str:
    """A page is passed on to others, to whom the folder of an installation says nothing."""
    return place(origin.replace(f"{RULES.parent}{os.sep}", ""))
