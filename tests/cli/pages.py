"""As much of Markdown as the manual uses."""

import re
from dataclasses import dataclass
from pathlib import Path

FENCE = re.compile(r"^(?:<!-- ([^\n]*) -->\n)?```([^\n]*)\n(.*?)^```$", re.S | re.M)


@dataclass
class Block:
    page: Path
    line: int
    language: str
    text: str
    note: str  # the comment on the line above it

    def __str__(self):
        return f"{self.page.name}:{self.line}"

    @property
    def file_name(self):
        """The name that a first line such as `// a.skill.json` gives it."""
        match = re.match(r"// (\S+\.\w+)\n", self.text)
        return match and match[1]


def blocks_of(text, page):
    return [Block(page, text.count("\n", 0, match.start(3)) + 1, match[2], match[3], match[1] or "")
            for match in FENCE.finditer(text)]


def prose_of(page):
    return FENCE.sub("", page.read_text())


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), flags=re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
