"""The name of each command, and the module that defines it as `command`."""

FOLDERS = {
    "corpus.": ("apply", "prepare", "restore", "translate"),
    "rules.": (
        *("tokens", "explain", "check", "test", "diff", "coverage", "grep"),
        *("show", "new", "upgrade"),
    ),
    "": ("studio", "lsp", "lexicon", "experiment", "literalness"),
}
COMMANDS = {
    name: f"pretrans.commands.{folder}{name}" for folder, names in FOLDERS.items() for name in names
}
