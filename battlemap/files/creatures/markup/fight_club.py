"""Compendiums of Fight Club 5e and Game Master 5e, which are XML."""

import io
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from battlemap.files.creatures.features import read_features, read_spell_list
from battlemap.files.creatures.reading import Reading
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.documents import MOST_DEPTH, TOO_DEEP
from battlemap.rules.core.errors import BadInput

NAME = "Fight Club XML"


def read(content: bytes) -> Reading:
    reading = Reading(NAME)
    for number, monster in enumerate(_monsters(content), 1):
        with reading.row(f"Creature {number}", monster.findtext("name")) as add:
            add(_block(monster))
    if not reading.found and not reading.bad:
        raise BadInput("is XML, but has no <monster> as a Fight Club compendium does")
    return reading


def _monsters(content: bytes) -> Iterator[Element]:
    # Monsters end at depth 1 in a compendium, and at depth 0 where one stands alone.
    depth, level = 0, 1
    try:
        for event, element in iterparse(io.BytesIO(content), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > MOST_DEPTH:
                raise BadInput(TOO_DEEP)
            if event == "start" and depth == 1 and element.tag == "monster":
                level = 0
            if event == "end" and depth <= level:
                if element.tag == "monster":
                    yield element
                element.clear()
    except DefusedXmlException:
        raise BadInput("declares XML entities, which are not read") from None
    except BadInput:
        raise
    except (ParseError, LookupError, ValueError) as error:
        raise BadInput(f"is not valid XML: {error}") from None


def _all(element: Element, tag: str, between: str = ", ") -> str:
    return between.join("".join(each.itertext()) for each in element.findall(tag))


def _heading(action: Element) -> str:
    """Return an action's name with its limit, which later compendiums keep apart: D5, 1/DAY or SHORT."""
    name, limit = _all(action, "name"), _all(action, "recharge").strip().upper()
    if limit in ("SHORT", "LONG"):
        return f"{name} ({limit} rest)"
    return f"{name} (Recharge {limit[1:]})" if limit.startswith("D") else f"{name} ({limit})"


def _block(monster: Element) -> StatBlock:
    text = monster.findtext
    block = StatBlock(text("name"), text("cr"), text("size"))
    block.read_scores(lambda ability: text(ability[:3]))
    block.read_defences(text("hp"), text("ac"), _all(monster, "save"))
    block.read_immunities(
        *(_all(monster, tag, "; ") for tag in ("resist", "immune", "vulnerable", "conditionImmune"))
    )
    block.read_type(text("type"))
    block.read_skills(_all(monster, "skill"))
    block.read_initiative(text("init"))
    block.read_speed(text("speed"))
    block.passive = block.number(text("passive"), "Passive Perception")
    block.read_senses(text("senses"))
    traits, actions, reactions = (
        [(_heading(each), _all(each, "text", "\n")) for each in monster.findall(tag)]
        for tag in ("trait", "action", "reaction")
    )
    read_features(block, traits, actions, reactions=reactions)
    # These repeat what its traits say, if it has any that do.
    if not block.casting.written():
        read_spell_list(block, text("spells"), text("slots"))
    return block
