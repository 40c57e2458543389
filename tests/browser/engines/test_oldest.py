"""Nothing that we serve shuts out the oldest browsers that docs/playing.md names."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
# Each pattern comes with a line that it must catch.
TOO_NEW = {
    "css": {
        r"@media[^{]*[<>=]": "@media (width >= 48rem) {",
        r"@(container|scope|starting-style|property)\b": "@container (min-width: 9rem) {",
        r"\b(color-mix|light-dark|round|sin|cos)\(": "color: light-dark(#000, #fff);",
        r"\d(cq(w|h|i|b|min|max)|r?lh)\b": "width: 10cqw;",
        r"\bsubgrid\b": "grid-template-rows: subgrid;",
        r":(popover-open|user-valid|user-invalid|dir\()": "input:user-invalid {",
        r"[{;]\s*&": "a { &:hover { color: red; } }",
    },
    "js": {
        r"matchMedia\([^)]*[<>=]": 'matchMedia("(width < 40rem)")',
        r"AbortSignal\.(timeout|any)\(": "AbortSignal.timeout(5)",
        r"\.(toSorted|toReversed|toSpliced|groupBy|withResolvers|fromAsync)\(": "all.toSorted()",
        r"\.(union|intersection|difference)\(": "seen.union(more)",
        r"\.(requestSubmit|checkVisibility|showPopover|canParse)\(": "form.requestSubmit()",
        r"\brequestIdleCallback\(": "requestIdleCallback(work)",
        r"new FormData\(\w+,": "new FormData(form, submitter)",
        r"\(\?<[=!]": "/(?<=a)b/",
        r"\bstatic \{": "class A { static { } }",
    },
    "html": {
        r'\bmedia="[^"]*[<>=]': '<source media="(width < 40rem)">',
        r'\bpopovertarget=|type="importmap"': '<button popovertarget="menu">',
    },
}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_no_file_uses_a_feature_that_the_oldest_browsers_lack(kind):
    assert [
        pattern for pattern, line in TOO_NEW[kind].items() if not re.search(pattern, line)
    ] == []
    paths = [path for top in ("games", "templates") for path in (ROOT / top).rglob(f"*.{kind}")]
    assert len(paths) > 5
    found = [
        f"{path.relative_to(ROOT)}: {use[0]}"
        for path in paths
        for use in re.finditer("|".join(TOO_NEW[kind]), path.read_text())
    ]
    assert found == []
