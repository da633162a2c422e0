from pathlib import Path

import pytest
from matplotlib.ft2font import FT2Font

from learnable import language
from learnable.figures import chinese
from learnable.figures.style import figure
from learnable_course.errors import CourseError
from learnable_course.execution import kernel
from learnable_course.execution.page import read_page


@pytest.mark.parametrize("path", [chinese.REGULAR, chinese.BOLD], ids=["regular", "bold"])
def test_the_chinese_font_covers_the_catalogues(path):
    wanted = chinese.in_catalogues(Path(__file__).parents[2]) | set("啊座，。（）")
    missing = wanted - set(map(chr, FT2Font(str(path)).get_charmap()))
    assert not missing, f"The font lacks {''.join(sorted(missing))}. {chinese.__doc__}"


def drawn(code, label):
    with language.using(code):
        fig, ax = figure()
    ax.set_title(label, weight="bold")
    ax.set_xlabel(label + " $N$")
    return fig._repr_svg_()


@pytest.mark.filterwarnings("error:.*missing from")
def test_chinese_is_drawn_beside_mathematics_and_leaves_english_as_it_was(caplog):
    before = drawn("en", "size")
    assert "LearnableHan-Bold" in drawn("zh", "样本量（ε）1\u202f000")
    assert drawn("en", "size") == before and not caplog.records


@pytest.mark.parametrize(("label", "rows"), [("bound", 1), ("consistente, con la dimensione VC", 2)])
def test_a_legend_too_wide_for_the_figure_takes_more_rows(label, rows):
    fig, ax = figure()
    ax.plot([[0, 1], [1, 0]], label=[label, label])
    fig.legend_above(ncols=2)
    fig.draw_without_rendering()
    [legend] = fig.legends
    assert len({round(text.get_window_extent().y0) for text in legend.texts}) == rows


@pytest.mark.slow
@pytest.mark.parametrize("label", ["龘", "龘 $N$"], ids=["plain", "with mathematics"])
def test_a_missing_character_stops_the_build(tmp_path, label):
    header = "---\njupytext: {text_representation: {format_name: myst}}\nkernelspec: {name: python3}\n---\n"
    code = f"from learnable.figures.style import figure\nfig, ax = figure()\nax.set_title({label!r})\nfig"
    (tmp_path / "page.md").write_text(f"{header}```{{code-cell}}\n{code}\n```\n", encoding="utf-8")
    with pytest.raises(CourseError, match=r"page.md:\d+: a figure's font lacks a character"):
        kernel.execute(read_page(tmp_path, Path("page.md")))
