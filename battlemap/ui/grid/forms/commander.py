"""The form of a unit's commander."""

from battlemap.rules.core.characters import Role
from battlemap.rules.core.characters.stat_block import StatBlock
from battlemap.rules.grid.definitions.vocabulary import Holder
from battlemap.rules.grid.effects.foe import toughest_of
from battlemap.rules.grid.model.hero import COMMON_COMMANDER, Hero
from battlemap.rules.grid.scenario.unit_specs import CommanderEntry
from battlemap.ui.bestiary.creature_field import add_creature, creature_keys
from battlemap.ui.grid.forms.ability_lists import add_abilities
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.party.harm import add_harm
from battlemap.ui.story.picture_field import PictureField
from battlemap.ui.widgets.forms import Form, Values


def _add_duel_fields(gm_map: GridMap, form: Form, leader: Hero) -> PictureField:
    add_creature(form, gm_map.game.controller.library, leader.creature)
    form.derive(StatBlock, leader.creature)
    form.field("hp", "Hit points", value=leader.creature and leader.creature.hp, blank="The usual")
    form.number("ac", "AC", (leader.creature and leader.creature.ac) or 0, 0, 50, "The usual")
    form.derive(CommanderEntry, leader)
    form.add("wounds")
    form.place(
        picture := PictureField(gm_map.pictures.for_portrait, gm_map.battle.portraits.get(leader.portrait))
    )
    return picture


def commander(gm_map: GridMap) -> None:
    unit, before = gm_map.selected.unit, gm_map.selected.commander
    leader = before or COMMON_COMMANDER
    form = Form(gm_map.canvas, f"Commander of {unit.name}")
    form.derive(CommanderEntry, leader)
    form.field("name", hint="a common commander")
    form.add("charisma", "strength", "stealthy", "pc")
    picture = _add_duel_fields(gm_map, form, leader) if leader.role is Role.COMMANDER else None
    if leader.role is Role.COMMANDER and (leader.pc or leader.harm):
        add_harm(form, leader)
    form.column()
    add_abilities(form, gm_map.game, Holder.COMMANDER, leader.held)

    def submit(values: Values) -> None:
        if picture:
            if not form.changes().keys() & {"name", "wounds"}:
                # A duel may have gone on while the form was open.
                del values["wounds"]
            typed = {key: number for key in ("hp", "ac") if (number := values.pop(key))}
            keys = creature_keys(values["creature"], gm_map.game.controller.library)
            if typed and not keys:
                keys = toughest_of(unit).stat_block.written()
            values |= {"creature": keys | typed if keys else "", "picture": picture.picture}
        gm_map.game.submit("appoint", unit=unit.id, commander=values)

    form.offer("Apply" if before else "Appoint", submit)
