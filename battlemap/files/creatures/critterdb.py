"""Creatures of CritterDB. Its exports have the totals, and its API only what they are made of."""

from battlemap.files.creatures.features import read_features
from battlemap.files.creatures.figures.phrases import without_markup
from battlemap.files.creatures.figures.values import label_of
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.creatures.stored import Stored
from battlemap.rules.core.system import Json

NAME = "CritterDB"
_IMMUNITIES = ("damageResistances", "damageImmunities", "damageVulnerabilities", "conditionImmunities")
_SKILLS = {"stealth": "dex", "perception": "wis"}


def recognises(record: Json) -> bool:
    return isinstance(stats := record.get("stats"), dict) and "challengeRating" in stats


def read(record: Json) -> StatBlock:
    stats = Stored(record["stats"])
    block = StatBlock(
        record.get("name"), stats.get("challengeRating"), stats.get("size"), assumed=stats.remarks
    )
    block.read_scores(stats.table("abilityScores").get)
    proficiency = stats.number("proficiencyBonus")
    proficiency = block.proficiency if proficiency is None else proficiency

    def bonus(entry: Stored, ability: str) -> int:
        given = (entry.number(key) for key in ("value", "modifier"))
        usual = block.modifier(ability) + (proficiency if entry.flag("proficient") else 0)
        return next((each for each in given if each is not None), usual)

    skills = {label_of(each.text("name")): each for each in stats.tables("skills")}
    block.read_skills({name: bonus(skills[name], _SKILLS[name]) for name in _SKILLS if name in skills})
    saves = {
        (name := label_of(each.text("ability"))[:3]): bonus(each, name)
        for each in stats.tables("savingThrows")
    }
    hp = stats.get("hitPoints") or block.average_hp(stats.number("numHitDie"), stats.number("hitDieSize"))
    block.read_defences(hp, stats.get("armorClass"), saves)
    block.read_immunities(*map(stats.texts, _IMMUNITIES))
    block.read_type(stats.get("race"))
    block.passive = stats.number("passivePerception")
    block.read_senses(stats.texts("senses"))
    block.read_speed(stats.get("speed"))
    traits, actions, reactions = (
        [
            (without_markup(each.text("name")), without_markup(each.text("description")))
            for each in stats.tables(key)
        ]
        for key in ("additionalAbilities", "actions", "reactions")
    )
    read_features(block, traits, actions, reactions=reactions)
    return block
