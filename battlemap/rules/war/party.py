"""The party in a war, where a company is a unit of an army."""

from dataclasses import replace

from battlemap.rules.armies.party.reunion import posts_in
from battlemap.rules.armies.party.seat import ALONE
from battlemap.rules.armies.party.seating import Company, Seating
from battlemap.rules.core.characters import Role
from battlemap.rules.core.common_events import DiceChangedHands
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import find, fold
from battlemap.rules.core.schema import Library
from battlemap.rules.core.sides import Roller
from battlemap.rules.core.system import Json
from battlemap.rules.grid.heroes.classes import Post
from battlemap.rules.war import orders
from battlemap.rules.war.scenario_text import from_json, to_json
from battlemap.rules.war.state import Army, Fought, War
from battlemap.rules.war.table import WarTable


def _keys_for(war: War, mode: Fought) -> Json:
    return from_json(war.every_battle.get(mode, ""), war.book.pictures)


def _rollers(keys: Json) -> dict[str, Roller]:
    return {fold(name): Roller(roller) for name, roller in keys.get("players", {}).items()}


def set_dice(table: WarTable, order: orders.SetDice) -> None:
    """Say who rolls for these players, among the keys that every battle is given."""
    war = table.war
    known = {troop.player for army in war.armies.values() for troop in army.units}
    known |= {hero.player for army in war.armies.values() for hero in army.heroes}
    players = {find(name, known, "player"): roller for name, roller in order.players.items()}
    new, texts = {fold(name): roller for name, roller in players.items()}, dict(war.every_battle)
    for mode in Fought:
        keys = _keys_for(war, mode)
        if not new.items() <= _rollers(keys).items():
            texts[mode.value] = to_json(keys | {"players": _rollers(keys) | new}, war.book.pictures)
    if texts != war.every_battle:
        table.amend(every_battle=texts)
        table.record(DiceChangedHands((), tuple(players.items()), None))


class WarSeating(Seating):
    def __init__(self, war: War, library: Library) -> None:
        self.war, armies = war, war.armies.values()
        heroes = [hero for army in armies for hero in army.heroes if hero.role is Role.HERO]
        rides = {key: troop.id for army in armies for troop in army.units for key in troop.riders}
        self._armies = {each.id: army for army in armies for each in army.members}
        super().__init__(
            library,
            war.sides,
            companies={
                troop.id: Company(f"{troop.name}, {army.name}", army.side, troop.player, bool(troop.groups))
                for army in armies
                for troop in army.units
                if troop.count("living")
            },
            party={hero.id: hero for hero in heroes if hero.player},
            champions={hero.id: hero for hero in heroes if not hero.player},
            places={hero.id: (rides.get(hero.id, ALONE), self._armies[hero.id].side) for hero in heroes},
            dice=_rollers(_keys_for(war, Fought.LOCATIONS)) | _rollers(_keys_for(war, Fought.GRID)),
            taken_ids=list(self._armies),
        )

    def _home(self, side: str) -> Army | None:
        """Return the army that newcomers join: the one with most of the party, or else the largest."""

        def claim(army: Army) -> tuple[bool, int, bool, int]:
            played = sum(hero.id in self.party for hero in army.heroes)
            return army.on_field and not self.war.battle_of(army), played, not army.secret, army.count()

        return max((each for each in self.war.armies.values() if each.side == side), key=claim, default=None)

    def posts(self, side: str) -> dict[Post, list[str]]:
        army = self._home(side) or Army("", "", side, None)
        return posts_in(replace(army, units=tuple(each for each in army.units if each.groups)))

    def adding(self, sheet: Json, side: str, unit: str, *, leads: bool) -> list[Json]:
        if not (army := self._armies[unit] if unit else self._home(side)):
            raise BadInput(f"{self.sides[side].name} has no army for {sheet['name']} to march with")
        joining = [self.editing(sheet["id"], self.moving(unit, leads=leads))] if unit else []
        return [{"do": "raise", "army": army.id, "heroes": [sheet]}, *joining]

    def editing(self, hero: str, keys: Json) -> Json:
        return {"do": "edit-hero", "member": hero} | keys

    def removing(self, hero: str) -> Json:
        return {"do": "disband", "members": [hero]}

    def handing(self, unit: str, player: str) -> Json:
        return {"do": "edit-unit", "member": unit, "player": player}
