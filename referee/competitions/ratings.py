"""Ratings, by openskill's Bradley-Terry model. See docs/organisers.md."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from sqlite3 import Connection

from openskill.models import BradleyTerryFull

from storage import metadata, ratings, results
from storage.ratings import Ladder, Skill
from storage.results import GameKind, Part, Placing, Played

# Comparing every two sides keeps the order of places through ties. See benchmarks/ratings.py.
MODEL = BradleyTerryFull(sigma=4, beta=4)
# Change the name with the model or its rules, and stored ratings are worked out again.
_MODEL_KEY, _MODEL_NAME = "rating model", "Bradley-Terry 1"
NEWCOMER = Skill(MODEL.mu, MODEL.sigma, 0)
# Games worked out again in one transaction, which every move on every server must wait for.
GAMES_AT_ONCE = 20


def shown(mu: float) -> int:
    """A rating as people see it. A newcomer's is 1,000."""
    return round(40 * mu)


def shown_change(placing: Placing) -> tuple[int, int] | None:
    """A rating before and after a game. A deleted person's is kept only to rate the others."""
    if placing.user_id is None or placing.mu is None or placing.mu_before is None:
        return None
    return shown(placing.mu_before), shown(placing.mu)


def after(played: Played, before: Mapping[int, Skill]) -> dict[int, Skill]:
    """The new skill of each rated player, given that of everyone who was dealt in."""
    teams: dict[int, list[Placing]] = defaultdict(list)
    for placing in played.placings:
        if placing.part is not Part.SUBSTITUTE:
            teams[placing.side].append(placing)
    places = {side: min(each.place for each in team) for side, team in teams.items()}
    gone = {side for side, team in teams.items() if all(each.part is Part.LEFT for each in team)}

    @cache
    def rate(order: tuple[tuple[int, int], ...]) -> dict[int, Skill]:
        lineups = []
        for side, _ in order:
            skills = [before[each.player_id] for each in teams[side]]
            # A computer in a team counts as a newcomer.
            skills += [NEWCOMER] * (played.side_size - len(skills))
            lineups.append([MODEL.rating(skill.mu, skill.sigma) for skill in skills])
        rated = MODEL.rate(lineups, ranks=[place for _, place in order])
        return {
            each.player_id: Skill(new.mu, new.sigma, before[each.player_id].games + 1)
            for (side, _), lineup in zip(order, rated, strict=True)
            for each, new in zip(teams[side], lineup, strict=False)
        }

    def order_for(placing: Placing) -> dict[int, int]:
        if placing.part is Part.LEFT:
            # Behind everyone, other leavers included, so that leaving never gains.
            return places | {placing.side: placing.out_of + 1}
        if played.kind is GameKind.FORFEIT:
            # Nothing was settled among those who stayed.
            return {side: places[side] for side in (placing.side, *gone)}
        return places

    return {
        placing.player_id: rate(tuple(sorted(order_for(placing).items())))[placing.player_id]
        for placing in played.placings
        if placing.rated
    }


def apply(db: Connection, games: list[Played]) -> None:
    """Rate results that follow one another on a ladder, and store the outcome."""
    skills: dict[int, Skill] = {}
    for played in games:
        if not any(placing.rated for placing in played.placings):
            continue
        for placing in played.placings:
            if placing.player_id not in skills:
                stored = ratings.skill_before(db, placing.player_id, played.game, played.id)
                skills[placing.player_id] = stored or NEWCOMER
        for player_id, skill in after(played, skills).items():
            ratings.save_skill(db, played.id, player_id, skills[player_id], skill)
            placing = played.placing_of(player_id)
            placing.mu_before, placing.mu = skills[player_id].mu, skill.mu
            skills[player_id] = skill
    if games:
        ratings.refresh(db, Ladder(games[0].guild_id, games[0].game), skills)


def model_is_current(db: Connection) -> bool:
    return metadata.get(db, _MODEL_KEY) == _MODEL_NAME


def adopt_model(db: Connection) -> None:
    """Every ladder that an earlier model rated is to be worked out again, from its first game."""
    if not model_is_current(db):
        ratings.rework_all(db)
        metadata.put(db, _MODEL_KEY, _MODEL_NAME)


def begin_rework(db: Connection, ladder: Ladder, first: int) -> None:
    """Everything from this result on must be rated again. A first step is taken at once."""
    ratings.set_rework(db, ladder, min(first, ratings.rework_from(db, ladder) or first))
    rework_some(db, ladder)


def rework_some(db: Connection, ladder: Ladder) -> None:
    """One short step. A game that ends meanwhile is rated at once, and again in its turn."""
    first = ratings.rework_from(db, ladder)
    if first is not None:
        games = results.onward(db, *ladder, first, GAMES_AT_ONCE)
        apply(db, games)
        ratings.set_rework(db, ladder, games[-1].id + 1 if len(games) == GAMES_AT_ONCE else None)
