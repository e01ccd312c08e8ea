"""The controls of a lesson. Each names its step, and only how far someone has got is stored."""

from dataclasses import replace
from typing import Any

from cogs.language.errors import WordedRefusal
from cogs.language.translation import _
from cogs.lessons.pages import KIND, Bookmark, choice_page
from cogs.registry import game_for
from cogs.table import private
from cogs.table.base_cog import control
from cogs.table.call import Call
from cogs.table.controls.practice import PracticeCog
from cogs.table.pages.practice import Practice
from engines.registry import game_names
from storage.models import Profile


class LessonCog(PracticeCog):
    kind = KIND

    @control("teach")
    async def teach(self, call: Call, game: str = "", number: str = "") -> None:
        """With no step it resumes, in a message of its own."""
        progress = self.reader.profile(call.user_id).lessons
        if not game:
            games = [game_for(name) for name in game_names() if self._on_offer(call, name)]
            await call.send(choice_page([each for each in games if each.lesson], progress))
            return
        at = _bookmark(call, game, number or str(progress.get(game, 0)))
        if number == str(len(at.lesson.steps)):
            await call.show(at.closing(may_open=not call.in_dm and self._on_offer(call, game)))
            return
        if number == "0":
            await self._remember(call, at, 0)
        practice = await self.referee.executor.work(at.game.engine, at.step, resumed=not number)
        await (call.show if number else call.send)(await self.page(call, practice))

    @control("showme")
    async def show_me(self, call: Call, game: str, number: str) -> None:
        at = _bookmark(call, game, number)
        shown = await self.referee.executor.work(at.game.engine, at.shown)
        await self._remember(call, at, at.number + 1)
        await call.show(await self.page(call, shown))

    @control("graduate")
    async def play_for_real(self, call: Call, game: str) -> None:
        await private.deal_first_game(call, game, _bookmark(call, game, "0").lesson.players)

    async def practice(self, call: Call, key: str) -> Practice:
        at = _bookmark(call, *key.partition(".")[::2])
        return await self.referee.executor.work(at.game.engine, at.step)

    async def tried(self, call: Call, key: str, practice: Practice, move: Any) -> None:
        at = _bookmark(call, *key.partition(".")[::2])
        outcome, right = await self.referee.executor.work(at.game.engine, at.outcome, move)
        if right:
            await self._remember(call, at, at.number + 1)
        await call.show(await self.page(call, outcome))

    def _on_offer(self, call: Call, game: str) -> bool:
        allowed = [] if call.in_dm else self.reader.server(call.guild_id).games
        return not allowed or game in allowed

    async def _remember(self, call: Call, at: Bookmark, number: int) -> None:
        """Nothing is kept of a lesson that is finished, or not begun."""

        def change(profile: Profile) -> Profile:
            lessons = profile.lessons | {at.game.name: number % len(at.lesson.steps)}
            return replace(profile, lessons={game: n for game, n in lessons.items() if n})

        await self.referee.change_profile(call.user_id, change)


def _bookmark(call: Call, name: str, number: str) -> Bookmark:
    """A step that the lesson no longer has is its first."""
    game = game_for(name)
    if game.lesson is None:
        raise WordedRefusal(
            _("{game} has no lesson. `/{command} rules` explains it.").format(
                game=game.presenter.title, command=name
            )
        )
    steps = [str(step) for step in range(len(game.lesson.steps))]
    return Bookmark(game, game.lesson, int(number) if number in steps else 0, call.name)
