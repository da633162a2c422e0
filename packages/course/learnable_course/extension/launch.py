"""Ways to run a page: its `.ipynb`, and its links to Binder and Colab where the addresses are known."""

import re
from html import escape
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from learnable import language
from learnable.language import tr
from learnable_course.course import repository, translations, wheels
from learnable_course.extension.edition import courses, switch
from learnable_course.extension.ledger import scripts
from learnable_course.notebooks.folder import ARCHIVE, CONTENTS, FOLDER

BEFORE_THE_THEME_LISTS_DOWNLOADS = 500
# Colab opens a notebook only from GitHub, and ours are generated: so a course says where it has put them.
ON_GITHUB = re.compile(r"https://github\.com/([\w.-]+/[\w.-]+)/(?:tree|blob)/([\w./-]+?)/?")


def settle_repository(app: Sphinx, config: Config) -> None:
    """Take the repository away from the theme, whose buttons know few hosts and would invent an address."""
    options = config.html_theme_options
    config.learnable_binder = options["launch_buttons"].pop("binderhub_url", "")
    options["repository_url"] = config.learnable_repository if options.get("use_repository_button") else ""
    if address := courses.sources(app).setting("github_notebooks"):
        if not (found := ON_GITHUB.fullmatch(address)):
            raise ConfigError(
                "'github_notebooks' must be like https://github.com/OWNER/NAME/tree/BRANCH/FOLDER"
            )
        config.learnable_github_notebooks = found.groups()


def wheel_addresses(config: Config) -> list[str]:
    """The folders on the web in which a notebook looks for the library."""
    site, github = config.html_baseurl, config.learnable_github_notebooks
    if not site and (found := re.fullmatch("https://github.com/(.+)/(.+)", config.learnable_repository)):
        site = f"https://{found[1]}.github.io/{found[2]}"  # where the workflow publishes
    folders = [github and "https://raw.githubusercontent.com/{}/{}/".format(*github)]
    return list(filter(None, [*folders, site and f"{site.rstrip('/')}/_sources/"]))


def offer_to_run(app: Sphinx, pagename: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    if doctree is None or "kernelspec" not in app.env.metadata[pagename]:
        return
    page = Path(app.env.doc2path(pagename, base=False))
    if page.suffix != ".md":
        return
    config, pathto = app.config, context["pathto"]
    context["ipynb_source"] = f"{pagename}.ipynb"
    download = escape(pathto(f"_sources/{pagename}.ipynb", 1))
    wheel = escape(pathto(f"_sources/{wheels.NAME}", 1))
    local = escape(pathto(config.root_doc)) + "#running-a-chapter"
    links = [
        f'<a href="{download}" download>{tr("Download the notebook")}</a>',
        f'<a href="{escape(pathto(ARCHIVE, 1))}" download>{tr("All notebooks (zip)")}</a>',
        *scripts.page_links(app.env, pagename),
    ]
    if pagename == config.root_doc:
        links.append(f'<a href="{wheel}" download>{tr("The library alone (wheel)")}</a>')
    else:
        links.append(f'<a href="{local}">{tr("How to run it")}</a>')
    name = CONTENTS if pagename == config.root_doc else pagename
    home = courses.home(app)
    if github := config.learnable_github_notebooks:
        folder, remark = _among(home.language)
        link = "https://colab.research.google.com/github/{}/blob/{}/{}{}.ipynb".format(
            *github, folder, pagename
        )
        links.insert(0, f'<a class="launch-binder" href="{escape(link)}">{tr("Open in Colab")}{remark}</a>')
    if config.learnable_repository and config.learnable_binder:
        branch = config.html_theme_options.get("repository_branch") or "HEAD"
        source = repository.parse(config.learnable_repository)
        folder, remark = _among(translations.ALL if home.has_library else home.language)  # as postBuild does
        link = source.binder_link(config.learnable_binder, branch, f"{FOLDER}/{folder}{name}.ipynb")
        links.insert(
            0, f'<a class="launch-binder" href="{escape(link)}">{tr("Launch in Binder")}{remark}</a>'
        )
    # The front page keeps its first screen for the book itself, and has a section for these.
    heading = re.search(r'(?s)<section id="running-a-chapter">.*?</h2>', context["body"])
    after = heading[0] if heading and pagename == config.root_doc else "</h1>"
    bar = f'<p class="run-page" lang="{language.tag()}">{" ".join(links)}</p>'
    context["body"] = context["body"].replace(after, after + bar, 1)


def _among(written: str) -> tuple[str, str]:
    """Our folder among notebooks `written` in one language or in all, and a warning if theirs is another."""
    if written == translations.ALL:
        return switch.folder(language.current()), ""
    return "", "" if written == language.current() else f" ({language.LANGUAGES[written].name})"


def setup(app: Sphinx) -> None:
    app.add_config_value("learnable_binder", "", "html")
    app.add_config_value("learnable_github_notebooks", (), "html")
    app.connect("config-inited", settle_repository)
    app.connect("html-page-context", offer_to_run, priority=BEFORE_THE_THEME_LISTS_DOWNLOADS)
