"""An SVG chart of objrt's ratio to the best peer, on a logarithmic scale around 1x."""

from collections.abc import Iterator, Sequence
from html import escape
from math import ceil, floor, log2

from .measure import Line
from .sections import Section

CHARTED = ("threaded", "start", "program", "document")
WIDTH, LABELS, MARGIN, STEP = 820, 300, 60, 18
STYLE = (
    "text{font:12px sans-serif;fill:#222}.title{font-weight:bold}.end{text-anchor:end}"
    ".tick{text-anchor:middle;fill:#666}line{stroke:#ddd}.win{fill:#2a78b5}.loss{fill:#d1603d}"
)

Group = tuple[str, list[tuple[str, float]]]


def groups_of(sections: Sequence[Section], lines: Sequence[Line]) -> Iterator[Group]:
    for section in sections:
        timed = [
            line
            for line in lines
            if line.section == section.key and line.unit in ("ns", "ms")
        ]
        bars = [(line.row, ratio) for line in timed if (ratio := line.ratio())]
        if bars and section.key in CHARTED:
            yield section.title, sorted(bars, key=lambda bar: -bar[1])


def as_svg(sections: Sequence[Section], lines: Sequence[Line]) -> Iterator[str]:
    groups = list(groups_of(sections, lines))
    doublings = [0, 1, *(log2(ratio) for _, bars in groups for _, ratio in bars)]
    least, most = floor(min(doublings)), ceil(max(doublings))
    height = STEP * (3 + sum(2 + len(bars) for _, bars in groups))

    def place(ratio: float) -> float:
        return round(
            LABELS + (log2(ratio) - least) / (most - least) * (WIDTH - LABELS - MARGIN),
            1,
        )

    yield f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}">'
    yield f'<style>{STYLE}</style><rect width="100%" height="100%" fill="#fff"/>'
    yield f'<text class="title" x="{LABELS}" y="{STEP}">Speed of objrt over the best peer of each row</text>'
    for doubling in range(least, most + 1):
        x = place(2**doubling)
        yield f'<line x1="{x}" x2="{x}" y1="{2.5 * STEP}" y2="{height}"/>'
        yield f'<text class="tick" x="{x}" y="{2.2 * STEP}">{2**doubling:g}x</text>'
    y = STEP
    for title, bars in groups:
        y += 2 * STEP
        yield f'<text class="title end" x="{LABELS - 8}" y="{y}">{escape(title)}</text>'
        for row, ratio in bars:
            y += STEP
            left, right = sorted((place(1), place(ratio)))
            kind = "win" if ratio >= 1 else "loss"
            yield f'<text class="end" x="{LABELS - 8}" y="{y}">{escape(row)}</text>'
            yield f'<rect class="{kind}" x="{left}" y="{y - 11}" width="{right - left:.1f}" height="13"/>'
            yield f'<text x="{right + 5:.1f}" y="{y}">{ratio:.2f}x</text>'
    yield "</svg>"
