from pathlib import Path

import pytest
from matplotlib.ft2font import FT2Font

from learnable.figures import chinese


@pytest.mark.parametrize("path", [chinese.REGULAR, chinese.BOLD], ids=["regular", "bold"])
def test_the_chinese_font_covers_the_catalogues(path):
    wanted = chinese.in_catalogues(Path(__file__).parents[2]) | set("啊座，。（）")
    missing = wanted - set(map(chr, FT2Font(str(path)).get_charmap()))
    assert not missing, f"The font lacks {''.join(sorted(missing))}. {chinese.__doc__}"
