"""People who press whatever they see, favouring the kinds of control that have been used least."""

import re
from collections import Counter
from random import Random

from demo.places import Place

TYPED = ("", "3", "tomorrow", "Paris", "22-7", "Railgun x2, Vanguard", "{0} @everyone **", "9" * 90)
_USER, _ROLE, _CHANNEL = 5, 6, 8
_MESSAGES_IN_SIGHT = 6


def kind_of(control, value=""):
    """Its verb and the words of its details, without ids or a move's parts."""
    verb, *details = control.custom_id.split(":")
    if verb in ("move", "order", "back", "try", "details"):
        return (verb,)
    return verb, *[each for each in (*details, value) if re.fullmatch("[a-z_-]+", each)][:2]


class Monkey:
    def __init__(self, world, people, seed, typed=TYPED, avoid=()):
        self.world, self.people, self.random, self.typed = world, people, Random(seed), typed
        self.used, self.avoid = Counter(), avoid

    @property
    def verbs(self):
        return {kind[0] for kind in self.used}

    def commands(self):
        """Every command that needs no option."""

        def leaves(command, path):
            options = command.get("options") or ()
            below = [each for each in options if each["type"] in (1, 2)]
            for each in below:
                yield from leaves(each, [*path, each["name"]])
            if not below and not any(each.get("required") for each in options):
                yield " ".join(path)

        listed = self.world.backend.commands[None].values()
        return sorted(name for command in listed for name in leaves(command, [command["name"]]))

    def _places(self):
        guild = self.world.backend.guilds[self.world.server.id]
        ids = [*guild.channel_ids, *guild.thread_ids]
        return [place for id in ids if not (place := Place(self.world.platform, id)).locked]

    def _values(self, control):
        if control.is_button:
            return [[]]
        if control.options:
            least, values = control.raw.get("min_values", 1), [o.value for o in control.options]
            others = self.random.sample(values, len(values))
            return [
                [each, *[v for v in others if v != each][: max(0, least - 1)]] for each in values
            ]
        guild = self.world.backend.guilds[self.world.server.id]
        ids = {
            _USER: [person.id for person in self.people],
            _ROLE: list(guild.roles),
            _CHANNEL: list(guild.channel_ids),
        }
        return [[str(self.random.choice(ids[control.raw["type"]]))]]

    def choose(self, person):
        """Something for this person to do, as a coroutine."""
        choices = [(("/", name), None, None, None) for name in self.commands()]
        for place in (person.dms, *self._places()):
            for message in person.sees(place)[-_MESSAGES_IN_SIGHT:]:
                choices += [
                    (kind_of(control, *values[:1]), message, control, values)
                    for control in message.controls
                    if control.custom_id and not control.disabled
                    if not any(word in control.custom_id for word in self.avoid)
                    for values in self._values(control)
                ]
        kinds = Counter(kind for kind, *_ in choices)
        verbs = Counter(kind[0] for kind in self.used.elements())
        weights = [
            1 / kinds[kind] / (1 + self.used[kind]) ** 3 / (1 + verbs[kind[0]]) ** 1.5
            for kind, *_ in choices
        ]
        [(kind, message, control, values)] = self.random.choices(choices, weights)
        self.used[kind] += 1
        if message is None:
            return person.command(kind[1], where=self.world.channel)
        return person.use(message, control, *values)

    async def _fill_in(self, person, reply):
        if reply.form:
            rows = reply.form["components"]
            fields = [each for row in rows for each in row.get("components") or [row["component"]]]
            values = {}
            for field in fields:
                text = self.random.choice(self.typed)[: field.get("max_length") or None]
                least = field.get("min_length") or field.get("required", True)
                values[field["custom_id"]] = text.ljust(least, "3")
            await person.submit(reply, values)

    async def step(self):
        person = self.random.choice(self.people)
        await self._fill_in(person, await self.choose(person))

    async def race(self):
        pair = self.random.choices(self.people, k=2)
        replies = await self.world.race(*[self.choose(person) for person in pair])
        for person, reply in zip(pair, replies, strict=True):
            await self._fill_in(person, reply)
