"""Chapter 3: the version space shrinks as examples arrive."""

from collections import Counter
from functools import cache

from .. import bounds, classes, experiments, learners
from ..language import tr, tr_as
from .controls import Again, Choice, Slider
from .markup import number, out_of, panel, panels, reading, readings, remark
from .plot import Axis, Plot
from .scene import Scene
from .widget import Explorer

MOST_EXAMPLES = 40
MOST_HYPOTHESES = 1000
MOST_POINTS = 256
DELTA = 0.05


def version_space(problem: experiments.FiniteProblem | None = None, n: int = 6) -> Explorer:
    """The 81 conjunctions of 4 variables meet uniform examples of the target x₁ ∧ ¬x₃, one at a time.

    Controls: "Examples N" (0 to 40, with − and +; `n`), "Bad above ε" (0.1, 0.2, 0.3; `eps`) and
    "Another sample" (`draw`; there are three). On the left, each hypothesis is a dot at its true error: grey
    once refuted, orange if still consistent and bad, blue if consistent and good. On the right is the worst
    true error in the version space against N, under the bound (ln |H| + ln(1/δ))/N for δ = 0.05.
    Readings: the size of the version space, its bad members, its worst error, and |H| exp(−εN).
    `problem` is your own class, target and distribution, with up to 1,000 hypotheses and 256 points.

    >>> version_space(n=0).readings["size"]
    '81 of 81'
    """
    title = tr("Each example refutes some hypotheses")
    if problem is None:
        title = tr("Examples of x₁ ∧ ¬x₃ refute the other conjunctions")
        problem = experiments.FiniteProblem(classes.Conjunctions(4), _target, classes.cube(4))
    if not isinstance(problem, experiments.FiniteProblem):
        raise TypeError(f"problem must be an experiments.FiniteProblem, not {problem!r}")
    if len(problem.hypotheses) > MOST_HYPOTHESES or len(problem.points) > MOST_POINTS:
        raise ValueError(f"there is room for {MOST_HYPOTHESES:,} hypotheses and {MOST_POINTS} points at most")
    scene = Scene(
        "version_space",
        title,
        Slider("n", tr("Examples N"), range(MOST_EXAMPLES + 1), steps=True),
        Choice("eps", tr("Bad above ε"), {eps: str(eps) for eps in (0.1, 0.2, 0.3)}, start=0.2),
        Again("draw", tr("Another sample"), 3),
    )
    story = _Story(problem)
    scene.show(
        panels(_swarm(scene, story), _descent(scene, story)),
        scene.part(story.latest),
        scene.part(story.results),
    )
    return Explorer(scene, {"n": n})


def _target(x: tuple[int, ...]) -> int:
    return int(x[0] and not x[2])


class _Story:
    """Which hypotheses, by their place in the class, survive each stretch of each sample."""

    def __init__(self, problem: experiments.FiniteProblem) -> None:
        self.problem = problem
        self.errors = [float(problem.e_out(h)) for h in problem.hypotheses]
        self.bound = bounds.consistent(size=len(self.errors))
        self.sample = cache(lambda draw: problem.sample(MOST_EXAMPLES, seed=draw))
        self.alive = cache(self._alive)

    def _alive(self, n: int, draw: int) -> list[int]:
        if n == 0:
            return list(range(len(self.errors)))
        latest = self.sample(draw)[n - 1 : n]
        return [i for i in self.alive(n - 1, draw) if learners.e_in(self.problem.hypotheses[i], latest) == 0]

    def worst(self, n: int, draw: int) -> float:
        return max((self.errors[i] for i in self.alive(n, draw)), default=0)

    def latest(self, draw: int, n: int) -> str:
        if n == 0:
            return remark(tr("No example has arrived, so every hypothesis is consistent."))
        x, label = self.sample(draw)[n - 1]
        is_bits = isinstance(x, tuple) and set(x) <= {0, 1}
        refuted = len(self.alive(n - 1, draw)) - len(self.alive(n, draw))
        shown = "".join(map(str, x)) if is_bits else x
        said = tr("Example {n} is {x} with label {label}. Newly refuted: {refuted}.")
        return remark(said.format(n=n, x=shown, label=label, refuted=refuted))

    def results(self, draw: int, eps: float, n: int) -> str:
        alive = self.alive(n, draw)
        chance = self.bound.delta(n=n, eps=eps) if n else len(self.errors)
        worst = number(self.worst(n, draw)) if alive else tr_as("value", "none")
        return readings(
            reading("size", tr("Still consistent"), out_of(len(alive), len(self.errors))),
            reading("bad", tr("Bad among them"), sum(self.errors[i] > eps for i in alive), "red"),
            reading("worst", tr("Worst true error"), worst),
            reading("bound", tr("Bound |H| e^{−εN}"), number(chance)),
        )


def _swarm(scene: Scene, story: _Story) -> str:
    piles: Counter[float] = Counter()
    places = []
    for error in story.errors:
        places.append((error, piles[round(error, 2)]))
        piles[round(error, 2)] += 1
    across = Axis(tr("true error E_{out}"), -0.02, 1, (0, 0.25, 0.5, 0.75, 1))
    plot = Plot(across, Axis("", -1, max(*piles.values(), 12)), height=210)

    def survivors(draw: int, eps: float, n: int) -> str:
        alive = [places[i] for i in story.alive(n, draw)]
        good = plot.dots((place for place in alive if place[0] <= eps), "blue")
        return (
            plot.upright(eps, "red dashed", "ε") + good + plot.dots((p for p in alive if p[0] > eps), "red")
        )

    chart = plot.draw(
        tr("Each hypothesis at its true error, coloured while it is consistent"),
        plot.dots(places, "grid"),
        scene.part(survivors),
        keys={
            "dot blue": tr("consistent, good"),
            "dot red": tr("consistent, bad"),
            "dot grid": tr("refuted"),
        },
    )
    return panel(tr("One dot for each hypothesis"), chart)


def _descent(scene: Scene, story: _Story) -> str:
    plot = Plot(
        Axis(tr("examples N"), 0, MOST_EXAMPLES, (0, 10, 20, 30, 40)), Axis("", 0, 1, (0, 0.5, 1)), height=210
    )
    sizes = range(1, MOST_EXAMPLES + 1)

    def so_far(draw: int, n: int) -> str:
        worst = [story.worst(size, draw) for size in range(n + 1)]
        return plot.line(range(n + 1), worst, "purple") + plot.marker(n, worst[-1], "purple")

    chart = plot.draw(
        tr("The worst true error in the version space, and its bound, against N"),
        scene.part(lambda eps: plot.level(eps, "red dashed", "ε")),
        plot.line(sizes, [story.bound.epsilon(n=size, delta=DELTA) for size in sizes], "ink dashed"),
        scene.part(so_far),
        keys={"line purple": tr("this sample"), "dashed ink": tr("bound for δ = {delta}", delta=DELTA)},
    )
    return panel(tr("Worst true error still consistent"), chart)
