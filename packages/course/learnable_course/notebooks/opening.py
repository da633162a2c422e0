"""What stands under a notebook's title: the import of the library, and the keys that the edition allows."""

from dataclasses import dataclass
from pathlib import Path

from learnable.answers import carried
from learnable.answers.bank import load_sections
from learnable.language import ENGLISH, tr
from learnable_course.execution.page import PARTNER_FOLDERS
from learnable_course.notebooks.cells import Cell, code_cell, text_cell

OPENING = """\
import learnable.language
import learnable.reopening

learnable.language.use("{}")
learnable.reopening.explain_lost_widgets()"""


@dataclass(frozen=True)
class Keys:
    """A page's packed keys, the files that they came from, and its exercises that have none."""

    packed: str = ""
    files: tuple[Path, ...] = ()
    withheld: tuple[str, ...] = ()


def gather(root: Path, page: Path, edition: list[Path]) -> Keys:
    """The keys of the exercises on `page`, taken only from the pages of the `edition`."""
    partner_folder = PARTNER_FOLDERS.get(page.parts[0])
    if partner_folder is None or page.suffix != ".md":
        return Keys()
    labels = [label for sections in load_sections([root / page]) for label in sections]
    partners = [
        root / other
        for other in edition
        if other.parts[0] == partner_folder
        and (
            other.name == page.name or any(label.encode() in (root / other).read_bytes() for label in labels)
        )
    ]
    statements, solutions = load_sections([root / page, *partners])
    solved = [label for label in labels if label in statements and label in solutions]
    # A solutions page needs only the numbers; its keys are in plain sight.
    keys = [solutions[label] for label in solved if partner_folder == "solutions"]
    packed = carried.pack([statements[label] for label in solved], keys) if solved else ""
    return Keys(packed, tuple(partners), tuple(label for label in labels if label not in solved))


def first_cells(keys: Keys, language: str = ENGLISH) -> list[Cell]:
    source, notices = OPENING.format(language), []
    if keys.packed:
        source += f"\n\n# {tr('What the exercises need, packed so that it gives nothing away.')}\n"
        source += f'learnable.answers.carry("""\n{keys.packed}\n""")'
    if keys.withheld:
        source += f"\n\nlearnable.answers.withhold({', '.join(map(repr, keys.withheld))})"
        scope = tr("Some solutions are withheld.") if keys.packed else tr("The solutions are withheld.")
        notices.append(text_cell(f"> **{scope}** {tr(carried.WITHHELD)}"))
    return [*notices, code_cell(source, {"tags": ["hide-input"]})]
