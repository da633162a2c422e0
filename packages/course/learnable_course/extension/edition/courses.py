"""The course that Sphinx builds, and a stop to any build that would ignore its settings."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from learnable import language
from learnable_course.course import translations
from learnable_course.course.course import Course
from learnable_course.course.editions import Edition
from learnable_course.errors import CourseError

FIRST = 1


def sources(app: Sphinx) -> Course:
    """What Sphinx reads: the course, or the copy that an edition is built from."""
    return Course(Path(app.srcdir))


def home(app: Sphinx) -> Course:
    """The course itself, which keeps what is stored between builds."""
    return Course(Path(app.config.learnable_course or app.srcdir))


def original(app: Sphinx, page: str) -> str:
    """The English source of a translated page. Any other has none."""
    name = Path(app.env.doc2path(page, base=False))
    english, own = ((course.root / name).read_text("utf-8-sig") for course in (home(app), sources(app)))
    return "" if english == own else english


def english_pages(app: Sphinx) -> set[str]:
    """Those that a translated edition shows in English."""
    root, code = Path(app.srcdir), language.current()
    paths = {page: Path(app.env.doc2path(page, base=False)) for page in app.env.found_docs}
    return {page for page, path in paths.items() if translations.language_of(root, path) != code}


def check_plain_build(app: Sphinx, config: Config) -> None:
    if config.learnable_course:  # `learnable` has made the edition
        return
    try:
        edition = Edition.choose(Course.find(Path(app.srcdir)), out=Path(app.outdir))
    except CourseError as error:
        raise ConfigError(str(error)) from None
    if not edition.is_the_course or edition.course.language != language.ENGLISH:
        raise ConfigError(
            "this course withholds solutions, leaves out chapters or is translated: use `learnable build`"
        )
    config.learnable_repository = edition.repository


def setup(app: Sphinx) -> None:
    app.add_config_value("learnable_course", "", "")
    app.add_config_value("learnable_repository", "", "html")
    app.add_config_value("learnable_languages", [], "html")
    app.connect("config-inited", check_plain_build, priority=FIRST)
