"""The tools that build and review lexicons: import, audit, fit and stats."""
