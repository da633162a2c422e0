"""Give each computed figure a twin for the dark theme, and insist on its alt text."""

import colorsys
import re
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from learnable.figures.palette import DARK

logger = logging.getLogger(__name__)
PAINT = re.compile(r"(?:(?<=fill: )|(?<=stroke: ))#[0-9a-f]{6}")
BEFORE_IMAGES_ARE_COLLECTED = 400


def dark_colour(colour: str) -> str:
    """The palette's twin of `colour`; any other colour keeps its hue and has its lightness mirrored."""
    if colour in DARK:
        return DARK[colour]
    hue, lightness, saturation = colorsys.rgb_to_hls(
        *(channel / 255 for channel in bytes.fromhex(colour[1:]))
    )
    mirrored = colorsys.hls_to_rgb(hue, 0.92 - 0.82 * lightness, saturation)
    return "#" + bytes(round(255 * channel) for channel in mirrored).hex()


def add_dark_twins(app: Sphinx, doctree: nodes.document) -> None:
    for image in list(doctree.findall(nodes.image)):
        if not image.get("alt"):
            logger.warning("this figure has no alt text", location=image)
        if image.parent.get("mime_type") != "image/svg+xml":
            continue
        light = Path(app.env.relfn2path(image["uri"])[1])
        svg = PAINT.sub(lambda paint: dark_colour(paint[0]), light.read_text(encoding="utf-8"))
        light.with_suffix(".dark.svg").write_text(svg, encoding="utf-8")
        twin = image.deepcopy()
        twin["uri"] = image["uri"].removesuffix(".svg") + ".dark.svg"
        twin["loading"] = "lazy"
        image["classes"] = [*image["classes"], "figure-light"]
        twin["classes"] = [*twin["classes"], "figure-dark"]
        image.parent.append(twin)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", add_dark_twins, priority=BEFORE_IMAGES_ARE_COLLECTED)
