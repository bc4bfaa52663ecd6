"""A report as Markdown, LaTeX, JSON and one self-contained HTML page."""

import base64
import json
import re
from collections.abc import Sequence
from pathlib import Path

from pretrans.evaluation.document import Report, Table
from pretrans.files.access import writing_text
from pretrans.files.pages import render_page

LATEX_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}\allowbreak{}",
        "±": r"$\pm$",
        "–": "--",
        "\n": " ",
    }
)
MARKDOWN_MARKUP = re.compile(r"[\\`*\[\]<|&$~]|(?<![^\W_])_|^[#>]")


def write_report(report: Report, folder: Path) -> list[Path]:
    """Write report.html, report.md, report.tex and results.json, and return their paths."""
    texts = {
        "report.html": html(report),
        "report.md": markdown(report),
        "report.tex": latex(report),
        "results.json": json.dumps(report.data, ensure_ascii=False, indent=1) + "\n",
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        with writing_text(folder / name) as file:
            file.write(text)
    return [folder / name for name in texts]


def html(report: Report) -> str:
    """Return the whole report as one page that loads nothing else."""
    filters = {
        "kind": lambda block: type(block).__name__,
        "base64": lambda text: base64.b64encode(text.encode()).decode(),
    }
    return render_page(Path(__file__).with_name("report.html"), {"report": report}, filters)


def markdown(report: Report) -> str:
    """Return the report's paragraphs and tables as Markdown."""
    parts = [f"# {_markdown_text(report.title)}"]
    for title, blocks in _printable(report):
        parts.append(f"## {_markdown_text(title)}")
        parts += [_markdown_text(b) if isinstance(b, str) else _markdown_table(b) for b in blocks]
    return "\n\n".join(parts) + "\n"


def latex(report: Report) -> str:
    """Return a whole LaTeX document, whose tables can be pasted into a paper that uses booktabs."""
    parts = [
        "\\documentclass{article}\n\\usepackage[T1]{fontenc}\n\\usepackage[margin=2cm]{geometry}\n"
        "\\usepackage{booktabs,float,graphicx}\n\\begin{document}",
        rf"\section*{{{_latex_text(report.title)}}}",
    ]
    for title, blocks in _printable(report):
        parts.append(rf"\subsection*{{{_latex_text(title)}}}")
        parts += [_latex_text(b) if isinstance(b, str) else _latex_table(b) for b in blocks]
    return "\n\n".join([*parts, "\\end{document}\n"])


def _printable(report: Report) -> list[tuple[str, list[str | Table]]]:
    sections = [
        (section.title, [block for block in section.blocks if isinstance(block, str | Table)])
        for section in report.sections
    ]
    return [(title, blocks) for title, blocks in sections if blocks]


def _markdown_text(text: str) -> str:
    return MARKDOWN_MARKUP.sub(r"\\\g<0>", " ".join(text.splitlines()))


def _markdown_table(table: Table) -> str:
    rows = [[_markdown_text(cell) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    left = table.text_columns
    rows.insert(1, ["-" * w if i < left else "-" * (w - 1) + ":" for i, w in enumerate(widths)])

    def line(row: Sequence[str]) -> str:
        cells = (c.ljust(widths[i]) if i < left else c.rjust(widths[i]) for i, c in enumerate(row))
        return f"| {' | '.join(cells)} |"

    return "\n".join([_markdown_text(table.caption), "", *map(line, rows)])


def _latex_text(text: str) -> str:
    return text.translate(LATEX_ESCAPES)


def _latex_table(table: Table) -> str:
    def line(row: Sequence[str]) -> str:
        text = " & ".join(map(_latex_text, row)) + r" \\"
        return "{}" + text if text.startswith(("[", "*")) else text  # or they belong to the \\

    columns = ("l" * table.text_columns).ljust(len(table.header), "r")
    return "\n".join(
        [
            r"\begin{table}[H]\centering",
            rf"\caption{{{_latex_text(table.caption)}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{columns}}}\toprule",
            line(table.header) + r" \midrule",
            *map(line, table.rows),
            r"\bottomrule\end{tabular}}",
            r"\end{table}",
        ]
    )
