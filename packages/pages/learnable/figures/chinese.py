"""The Chinese typeface of figures and of paper: a subset of Noto Sans CJK SC.

To remake it, run this in a checkout, with the folder that holds NotoSansCJK-Regular.ttc and -Bold.ttc
(Debian's fonts-noto-cjk):

    python -m learnable.figures.chinese FOLDER
"""

import sys
import unicodedata
from itertools import product
from pathlib import Path

from learnable import language

FAMILY = "Learnable Han"  # a name of its own, so that it never hides a whole Noto on the same machine
REGULAR = Path(__file__).with_name("font") / "LearnableHan-Regular.otf"
BOLD = REGULAR.with_name("LearnableHan-Bold.otf")
SIMPLIFIED = 2  # its place in Noto's collections


def wide(text: str) -> set[str]:
    """The Han characters and the full-width marks."""
    return {each for each in set(text) if unicodedata.east_asian_width(each) in "WF"}


def in_catalogues(root: Path) -> set[str]:
    paths = [*language.catalogues("zh").glob("*.po"), *root.glob("translations/zh/**/*.po")]
    paths += root.glob("chapters/**/*.md")  # the English glossary gives Chinese names
    return wide("".join(path.read_text(encoding="utf-8") for path in paths))


def remake(source: Path, root: Path) -> None:
    """Take GB 2312's marks, Greek and first level, Latin-1, and whatever else the catalogues use."""
    from fontTools import subset, ttLib

    codes = product([0xA1, 0xA3, 0xA6, *range(0xB0, 0xD8)], range(0xA1, 0xFF))
    common = "".join(bytes(code).decode("gb2312", "ignore") for code in codes)
    text = common + "".join(in_catalogues(root)) + bytes(range(32, 256)).decode("latin-1") + "–—−"
    options = subset.Options(
        hinting=False, layout_features=[], notdef_outline=True, name_IDs=[0, 1, 2, 4, 6, 13]
    )
    options.drop_tables += ["BASE", "GDEF", "GPOS", "GSUB", "VORG", "vhea", "vmtx"]
    for weight, target in (("Regular", REGULAR), ("Bold", BOLD)):
        font = ttLib.TTFont(
            source / f"NotoSansCJK-{weight}.ttc", fontNumber=SIMPLIFIED, recalcTimestamp=False
        )
        subsetter = subset.Subsetter(options)
        subsetter.populate(text=text)
        subsetter.subset(font)
        for name in font["name"].names:
            name.string = {1: FAMILY, 4: f"{FAMILY} {weight}", 6: target.stem}.get(name.nameID, name.string)
        for table in font["cmap"].tables:  # Noto has no space for between thousands
            table.cmap[ord(language.THIN_SPACE)] = font.getBestCmap()[ord(" ")]
        font["OS/2"].sTypoLineGap = 200  # or the lines of a label would touch
        font["CFF "].cff.fontNames = [target.stem]
        font.save(target)


if __name__ == "__main__":
    remake(Path(sys.argv[1]), Path.cwd())
