"""Creatures of CritterDB. Its exports have the totals, and its API only what they are made of."""

from battlemap.files.creatures.figures.phrases import marked_up_actions
from battlemap.files.creatures.figures.values import inside, label_of, tables, whole
from battlemap.files.creatures.statblock import StatBlock
from battlemap.rules.core.system import Json

NAME = "CritterDB"


def recognises(record: Json) -> bool:
    return isinstance(stats := record.get("stats"), dict) and "challengeRating" in stats


def read(record: Json) -> StatBlock:
    stats = record["stats"]
    block = StatBlock(record.get("name"), stats["challengeRating"], stats.get("size"))
    block.read_scores(lambda ability: inside(stats, "abilityScores", ability))
    proficiency = whole(stats.get("proficiencyBonus"), "The proficiency bonus") or 0

    def bonus(entry: Json | None, ability: str) -> int | None:
        if entry is None:
            return None
        given = whole(entry.get("modifier", entry.get("value")), "A bonus")
        usual = block.modifier(ability) + (proficiency if entry.get("proficient") else 0)
        return usual if given is None else given

    skills = {label_of(each.get("name")): each for each in tables(stats, "skills")}
    block.stealth = bonus(skills.get("stealth"), "dex")
    block.perception = bonus(skills.get("perception"), "wis")
    saves = {
        (name := label_of(each.get("ability"))[:3]): bonus(each, name)
        for each in tables(stats, "savingThrows")
    }
    hp = stats.get("hitPoints") or block.average_hp(stats.get("numHitDie"), stats.get("hitDieSize"))
    block.read_defences(
        hp, stats.get("armorClass"), saves, stats.get("damageResistances"), stats.get("damageImmunities")
    )
    block.passive = whole(stats.get("passivePerception"), "Passive Perception")
    block.read_speed(stats.get("speed"))
    block.read_actions(marked_up_actions(stats, "description"))
    return block
