"""How well each rating model predicts simulated results: `python -m benchmarks.ratings`."""

from collections.abc import Iterator
from itertools import combinations
from random import Random
from statistics import fmean
from typing import Any

from openskill.models import BradleyTerryFull, PlackettLuce, ThurstoneMostellerFull

from referee.competitions.ratings import MODEL, shown

CLUBS, PEOPLE, GAMES = 16, 24, 240
# The spread of a game's luck, where that of people's skill is 1.
LUCKS = (1, 2, 4)
MODELS: dict[str, Any] = {
    "Plackett-Luce": PlackettLuce(),
    "Thurstone-Mosteller": ThurstoneMostellerFull(),
    "Bradley-Terry": BradleyTerryFull(),
    **{
        f"Bradley-Terry, sigma {sigma}, beta {beta}": BradleyTerryFull(sigma=sigma, beta=beta)
        for sigma, beta in ((2, 4), (3, 2), (3, 4), (5, 4))
    },
    f"In use, sigma {MODEL.sigma:g}, beta {MODEL.beta:g}": MODEL,
}


def games(rng: Random, skills: list[float], luck: float) -> Iterator[dict[int, int]]:
    """Places at tables of two to six. Scores are whole numbers, so many are level."""
    for _ in range(GAMES):
        table = rng.sample(range(PEOPLE), rng.randint(2, 6))
        scores = [round(rng.gauss(skills[each], luck) / luck * 2) for each in table]
        yield {
            each: 1 + sum(other > score for other in scores)
            for each, score in zip(table, scores, strict=True)
        }


def called(figures: list[float], places: dict[int, int]) -> Iterator[float]:
    """For each two who were not level, whether the higher figure came ahead."""
    for one, other in combinations(places, 2):
        if lead := places[other] - places[one]:
            gap = figures[one] - figures[other]
            yield float(gap * lead > 0) if gap else 0.5


def trial(model: Any, luck: float) -> tuple[float, float, float]:
    """The share that ratings call, the share that true skill calls, and a game's mean change."""
    hits: list[float] = []
    best: list[float] = []
    moves = []
    for club in range(CLUBS):
        rng = Random(club)
        skills = [rng.gauss(0, 1) for _ in range(PEOPLE)]
        ratings = [model.rating() for _ in skills]
        for places in games(rng, skills, luck):
            hits += called([each.mu for each in ratings], places)
            best += called(skills, places)
            rated = model.rate([[ratings[each]] for each in places], ranks=[*places.values()])
            for each, (new,) in zip(places, rated, strict=True):
                moves.append(abs(shown(new.mu) - shown(ratings[each].mu)))
                ratings[each] = new
    return fmean(hits), fmean(best), fmean(moves)


def gains(model: Any, places: list[int]) -> list[int]:
    """For newcomers."""
    rated = model.rate([[model.rating()] for _ in places], ranks=places)
    return [shown(new.mu) - shown(model.mu) for (new,) in rated]


def main() -> None:
    print(f"Share called with luck of {LUCKS}; mean change; newcomers placed 1-4, and 1 1 1 4 5")
    for name, model in MODELS.items():
        hits, best, moves = zip(*(trial(model, luck) for luck in LUCKS), strict=True)
        firsts = gains(model, [1, 2, 3, 4]), gains(model, [1, 1, 1, 4, 5])
        print(f"{name:32}", *(f"{each:.1%}" for each in hits), f"{fmean(moves):3.0f}", *firsts)
    print(f"{'True skill':32}", *(f"{each:.1%}" for each in best))


if __name__ == "__main__":
    main()
