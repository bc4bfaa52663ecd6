"""Opening the studio in a browser without showing its token to the computer's other users."""

import html
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

FORWARDING_PAGE = """<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={address}">
<title>pretrans studio</title>
<a href="{address}">Open the studio</a>
"""


@contextmanager
def opened_in_browser(address: str) -> Iterator[None]:
    """Send the user's browser to `address`, by way of a private file that lasts for the block.

    Anyone can read a browser's command line, so the address itself must not be on it.
    """
    with TemporaryDirectory(prefix="pretrans-studio-") as folder:
        page = Path(folder, "open.html")
        page.write_text(FORWARDING_PAGE.format(address=html.escape(address)), "utf-8")
        # With some browsers, this call lasts until the window is closed.
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        yield
