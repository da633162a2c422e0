"""Record which files a build wrote, so that a later withheld build may remove exactly those."""

import re
from functools import partial
from pathlib import Path

from sphinx.application import Sphinx

from learnable_course.output import manifest

COMPUTED_FIGURE = re.compile(r"_images/([0-9a-f]{64}[.\w]+)")


def _stamps(out: Path) -> dict[str, int]:
    return {name: (out / name).stat().st_mtime_ns for name in manifest.files_in(out)}


def record(before: dict[str, int], app: Sphinx, _error: Exception | None) -> None:
    out = Path(app.outdir)
    earlier = manifest.read(out)
    ours = {name for name, stamp in _stamps(out).items() if name in earlier or before.get(name) != stamp}
    in_use = {name for _, name in app.env.images.values()}
    for name in sorted(ours):
        if (figure := COMPUTED_FIGURE.fullmatch(name)) and figure[1] not in in_use:
            (out / name).unlink()
            ours.remove(name)
    manifest.write(out, {name: manifest.digest(out / name) for name in ours})


def setup(app: Sphinx) -> None:
    app.connect("build-finished", partial(record, _stamps(Path(app.outdir))), priority=999)
