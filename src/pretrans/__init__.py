"""Rule-based partial pretranslation of corpora.

>>> import pretrans
>>> pretrans.load("ja-fr").apply("1910年3月3日に生まれた。", level="C1").output
'3 mars 1910に生まれた。'
"""

from pretrans.errors import PretransError
from pretrans.pack.pack import Pack, Result, load
from pretrans.render import Edit

__version__ = "0.2.0"
__all__ = ["Edit", "Pack", "PretransError", "Result", "load"]
