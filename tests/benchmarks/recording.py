"""Keeps the results in the docs the same as what a run prints."""

from pathlib import Path

PAGE = Path(__file__).resolve().parents[2] / "docs" / "performance.md"


def row(module, result):
    return f"| `{module}` | {result.name} | {result.figure} | {result.target} | {result.note} |"


def record(module, results, page=PAGE):
    """The page chooses its rows by module and name. To add one, write those two cells."""
    lines = page.read_text().splitlines()
    for result in results:
        start = f"| `{module}` | {result.name} |"
        lines = [row(module, result) if line.startswith(start) else line for line in lines]
    page.write_text("\n".join(lines) + "\n")
