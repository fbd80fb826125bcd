"""An actor's breaths and other powers, from their descriptions and the figures stored beside them."""

import re
from math import floor

from battlemap.files.creatures.figures.damage_types import damage_types
from battlemap.files.creatures.figures.phrases import SHORT_ABILITIES
from battlemap.files.creatures.figures.powers import Power, is_power, other_blast, powers_in
from battlemap.files.creatures.figures.values import label_of, shown
from battlemap.files.creatures.foundry.activities import activities, dice_of, distance, formula_of
from battlemap.files.creatures.foundry.actor import Actor, system_of
from battlemap.files.creatures.foundry.descriptions import description
from battlemap.files.creatures.stored import Stored

_SHAPES = {"cone": "cone", "line": "line", "cube": "cube", "square": "cube"}
_SHAPES |= dict.fromkeys(("sphere", "radius", "circle", "cylinder"), "sphere")
_EVERY_ROUND = ("round", "turn", "turnStart", "turnEnd")
_MOST, _MOST_OTHERS = 20, 100


def powers_of(actor: Actor) -> list[Power]:
    worded: list[Power] = []
    stored: list[Power] = []
    items = [item for item in actor.items_of("feat", "weapon") if _has_a_power(item)]
    for item in items[:_MOST]:
        with actor.block.figure():
            data = system_of(item)
            unused = powers_in(item.text("name"), text := description(actor, data))
            for power in unused:
                _read_uses(actor, power, data)
            stored += _from_activities(actor, item, unused, text)
            worded += unused
    for item in [item for item in actor.items_of("feat", "weapon") if not _has_a_power(item)][:_MOST_OTHERS]:
        with actor.block.figure():
            stored += _other_blast(actor, item)
    return _joined(worded, stored)


def _other_blast(actor: Actor, item: Stored) -> list[Power]:
    """Return the power of an item that is no breath, but like one harms an area now and then."""
    data = system_of(item)
    kinds = {each.text("type"): each for each in reversed(activities(data))}
    if "attack" in kinds or not (save := kinds.get("save")):
        return []
    power = Power.from_words(item.text("name"), text := description(actor, data))
    for holder in (data, save):
        _read_uses(actor, power, holder)
    if not (power.recharge or power.times) or (
        power.dc and power.damage and not other_blast("(1/day)", text)
    ):
        return []
    _read_figures(actor, power, save, text)
    return [power] if power.shape and power.damage else []


def _joined(worded: list[Power], stored: list[Power]) -> list[Power]:
    """Return each power once. One item may describe the breaths of others, and hold their recharge."""
    by_name = {label_of(power.name): power for power in stored}
    for power in worded:
        if (twin := by_name.get(label_of(power.name))) and not twin.recharge and not twin.times:
            twin.recharge, twin.times = power.recharge, power.times
    others = [power for power in worded if label_of(power.name) not in by_name]
    return stored + others


def _has_a_power(item: Stored) -> bool:
    listed = system_of(item).table("activities")
    return is_power(item.text("name")) or any(is_power(listed.text(key, "name")) for key in listed.values)


def _from_activities(actor: Actor, item: Stored, unused: list[Power], text: str) -> list[Power]:
    """Return a power for each of an item's saves, and take out of `unused` those that describe them."""
    data, found = system_of(item), list[Power]()
    if not (is_named := is_power(item.text("name"))):
        unused[:] = [each for each in unused if is_power(each.name)]
    for activity in [each for each in activities(data) if each.text("type") == "save"][:_MOST]:
        name = activity.text("name")[:80]
        if not is_power(name) and (not is_named or (found and _is_a_repeat(activity, found[-1]))):
            continue
        if power := _described(unused, name, activity):
            unused[:] = [each for each in unused if each is not power]
        else:
            title = name if is_power(name) else f"{name or 'Second'} Breath"
            power = Power.from_words(title, description(actor, activity))
        if is_power(name) and not power.frightens:
            power.name = Power.from_words(name, "").name
            power.read_limit(name)
        for holder in (data, _spent_item(actor, activity), activity):
            _read_uses(actor, power, holder)
        with actor.block.figure():
            _read_figures(actor, power, activity, text)
            found.append(power)
    return found


def _is_a_repeat(activity: Stored, last: Power) -> bool:
    """Whether a save is only a further one against the last power, such as for a second failure."""
    shape = _SHAPES.get(activity.text("target", "template", "type"))
    same = shape == last.shape and last.save and last.save[:3] in activity.texts("save", "ability")
    return (
        not shape or last.frightens or bool(same and not last.damage and not activity.get("damage", "parts"))
    )


def _described(powers: list[Power], name: str, activity: Stored) -> Power | None:
    """Return the power that describes an activity: the one of its name, or else the first with its save."""
    saves = activity.texts("save", "ability")
    named = [each for each in powers if name and label_of(name) in label_of(each.name)]
    alike = [each for each in powers if not each.save or each.save[:3] in saves]
    return next(iter(named or alike or powers), None)


def _spent_item(actor: Actor, activity: Stored) -> Stored:
    """Return the data of the other item whose uses an activity spends, if there is one."""
    spent = activity.tables("consumption", "targets")
    ids = {each.text("target") for each in spent if each.text("type") in ("itemUses", "charges")} - {""}
    items = (item for item in actor.items if {item.text("_id"), system_of(item).text("identifier")} & ids)
    return next(map(system_of, items), Stored({})) if ids else Stored({})


def _read_uses(actor: Actor, power: Power, holder: Stored) -> None:
    """Read the recharge or the uses of an item or an activity, if it has any."""
    uses = holder.table("uses")
    # Before version 4, "recovery" is a formula.
    recoveries = [] if isinstance(uses.get("recovery"), str) else uses.tables("recovery")
    periods = {each.text("period"): each for each in recoveries}
    least = (periods["recharge"].number("formula") or 6) if "recharge" in periods else None
    if least := least or holder.number("recharge", "value"):
        power.read_limit(f"Recharge {least}")
    elif not {uses.text("per"), *periods}.intersection(_EVERY_ROUND):
        power.times = floor(actor.total(uses.get("max"), "the number of uses") or 0) or power.times


def _read_figures(actor: Actor, power: Power, activity: Stored, text: str) -> None:
    """Put an activity's figures in place of those of the description, with a remark if the two differ."""
    described = _figures(power)
    saves = activity.texts("save", "ability")
    if not power.save or power.save[:3] not in saves:
        power.save = SHORT_ABILITIES.get(saves[0], power.save) if saves else power.save
    way = activity.text("save", "dc", "calculation")
    ability = actor.spellcasting if way == "spellcasting" else way
    power.dc = _dc(actor, activity, way, ability, power.dc)
    template = activity.table("target", "template")
    if shape := _SHAPES.get(template.text("type")):
        power.shape, power.size = shape, distance(actor, template, "size") or power.size
    if (power.frightens and not shape) or (shape and not power.size):
        power.size = distance(actor, activity.table("range"), "value") or power.size
    elif template.text("type") in ("sphere", "circle", "cylinder") and not power.frightens:
        reach = distance(actor, activity.table("range"), "value")
        power.range = power.range if reach in (None, power.size) else reach
    _read_damage(actor, power, activity, ability if ability in SHORT_ABILITIES else "".join(saves[:1]), text)
    if any(before and before != after for before, after in zip(described, _figures(power), strict=True)):
        actor.block.assumed.append(f"{shown(power.name)} is as Foundry rolls it, and not as it is described")


def _figures(power: Power) -> tuple[object, ...]:
    return power.save, power.dc, power.shape, power.size, [dice.replace(" ", "") for dice, _ in power.damage]


def _dc(actor: Actor, activity: Stored, way: str, ability: str, described: int | None) -> int | None:
    if ability in SHORT_ABILITIES:
        return actor.dc(ability)
    saved = "".join(activity.texts("save", "ability")[:1])
    flat = floor(actor.total(activity.get("save", "dc", "formula"), "the DC", saved) or 0)
    # Spellcasting is the default, so it is left on the items of creatures that cast nothing.
    return (described or flat or actor.dc("")) if way == "spellcasting" else flat or described


def _read_damage(actor: Actor, power: Power, activity: Stored, ability: str, text: str) -> None:
    described, parts = power.damage, list[tuple[str, str | None]]()
    for part in activity.tables("damage", "parts")[:_MOST]:
        if formula := formula_of(part):
            # A part may have no type, which then stands only in its formula, its description or its name.
            worded = " ".join(kind or "" for _, kind in described[len(parts) : len(parts) + 1])
            hints = (formula, worded, *re.findall(r"(\w+) damage", text, re.IGNORECASE), power.name)
            kinds = [kind for each in part.texts("types") for kind in damage_types(each)]
            kinds = kinds or next(filter(None, map(damage_types, hints)), [])
            if len(kinds) > 1:
                actor.block.assumed.append(
                    f"{shown(power.name)} does {kinds[0]} damage, the first of its choices"
                )
            parts.append((dice_of(actor, formula, ability, power.name), next(iter(kinds), None)))
    power.damage = parts or described
    on_save = activity.text("damage", "onSave")
    # Half is the default, which a description with the damage in it overrules.
    if on_save == "none" or not described:
        power.halves = on_save != "none"
