"""Giving each pair a score for how freely it is translated, and flagging broken pairs."""
