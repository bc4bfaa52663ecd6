"""Letting a command's process end without first taking its packs and counts apart."""

import atexit

from pretrans.batch.collector import leave_to_the_system


def keep_to_the_end(*values: object) -> None:
    """Leave these values, in place of any given before, for the end of the process to free."""
    atexit.unregister(leave_to_the_system)
    atexit.register(leave_to_the_system, values)
