"""One student's marked script: the verdicts, people's marks, what is in doubt, and the late penalty."""

from dataclasses import dataclass, field

from learnable.language import tr_later
from learnable_course.teaching.collecting.collecting import Pile, Work
from learnable_course.teaching.collecting.pictures import Attachment
from learnable_course.teaching.grading.judging import TO_MARK, Verdict
from learnable_course.teaching.marks.marks import DAYS_LATE, Mark
from learnable_course.teaching.papers.paper import Slot, Version
from learnable_course.teaching.papers.wording import Note
from learnable_course.teaching.platforms.roster import Student

MARKED = "marked"


@dataclass(frozen=True)
class Doubt:
    """Why a person is asked. Those that are `like` each other can be decided at once."""

    reason: str
    like: str = ""


@dataclass
class Line:
    """One answer, and what it earned. `key` is its name in the history; `mark` may be a teammate's.

    `others` are the student's other answers to the part, in this notebook, and `rivals` those in another.
    `seen` is the digest of all that a marker decides on. `kept` is what went back before, and stands while
    the part is held.
    """

    slot: Slot
    answer: str
    verdict: Verdict
    mark: Mark | None
    key: str
    right_answer: str = ""
    others: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()
    seen: str = ""
    has_prose: bool = False
    doubt: Doubt | None = None
    is_held: bool = True  # until `doubts.weigh` has let it pass
    kept: float | None = None

    @property
    def texts(self) -> list[str]:
        return [*filter(None, (self.answer, *self.others, *self.rivals))]

    @property
    def is_marked(self) -> bool:
        return bool(self.mark and self.mark.value is not None)

    def worth(self, verdict: Verdict) -> float | None:
        by_result = {"right": self.slot.points, "wrong": self.slot.credit(verdict.slip), "missing": 0}
        return by_result.get(verdict.result)

    @property
    def automatic(self) -> float | None:
        return self.worth(self.verdict)

    @property
    def proposed(self) -> float | None:
        return self.mark.value if self.mark and self.is_marked else self.automatic

    @property
    def result(self) -> str:
        return TO_MARK if self.is_held else MARKED if self.is_marked else self.verdict.result

    @property
    def points(self) -> float | None:
        return self.kept if self.is_held and (self.kept is not None or not self.is_marked) else self.proposed


@dataclass
class Script:
    """`notes` are for the student too; `flags` are for the instructor alone.

    `files` and `unread` are what came with the answers and was not read, the second as Markdown and as HTML.
    """

    student: Student
    code: str
    pile: Pile
    work: Work | None
    versions: list[Version]
    lines: list[Line]
    extension: Mark | None = None
    files: list[Attachment] = field(default_factory=list)
    unread: dict[str, str] = field(default_factory=dict)
    has_other_handout: bool = False
    on_paper: bool = False
    days_counted: float = 0  # by the platform's times
    days_late: float = 0
    penalty: float = 0
    doubt: Doubt | None = None  # about when it came, or from whom; typing the days late settles it
    awaits_days: bool = False
    flags: list[str] = field(default_factory=list)

    @property
    def speaks_for_team(self) -> bool:
        """A team's work is marked once, under its first member."""
        return self.student in self.pile.team[:1] or not self.pile.team

    @property
    def notes(self) -> list[Note]:
        if self.work:
            return self.work.notes
        return [
            Note(tr_later("{file}: {reason}."), file=file.name, reason=file.reason)
            for file in self.pile.files[:10]
        ]

    @property
    def days_seen(self) -> str:
        """What a mark's `seen` is for an answer: what was counted when the days were typed."""
        return f"{DAYS_LATE} {self.days_counted}"

    @property
    def earned(self) -> float:
        return round(sum(line.points or 0 for line in self.lines), 2)

    @property
    def total(self) -> float:
        return round(self.earned - self.penalty, 2)

    def having(self, result: str) -> list[str]:
        return [line.slot.title for line in self.lines if line.result == result]

    @property
    def is_held(self) -> bool:
        return bool(self.having(TO_MARK) or self.awaits_days)

    @property
    def why_held(self) -> list[str]:
        doubts = [(line.slot.title, line.doubt.reason) for line in self.lines if line.is_held and line.doubt]
        lateness = [self.doubt.reason] if self.doubt and self.awaits_days else []
        return [f"{title}: {reason}" for title, reason in doubts if reason] + lateness

    @property
    def assessed(self) -> bool:
        """Whether there is a notebook, or other work that has marks or awaits them."""
        return bool(self.work or self.having(MARKED) or self.is_held)

    @property
    def goes_back(self) -> bool:
        return self.assessed and not self.is_held

    @property
    def status(self) -> str:
        if not self.assessed:
            return "no readable file" if self.pile.files else "not submitted"
        if self.is_held:
            return "awaiting marks"
        return "no answers" if len(self.having("missing")) == len(self.lines) else "graded"
