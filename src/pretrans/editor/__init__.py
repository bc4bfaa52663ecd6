"""The language server, through which an editor checks and navigates rule files."""
