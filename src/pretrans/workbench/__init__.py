"""Tools for writing and reviewing rules. They return data, which the faces show: the terminal, the
studio and the language server."""
