"""One made-up creature, as each format writes it."""

import io
import zipfile
from html import escape

IMP = {"name": "Bog Imp", "cr": "1/4", "size": "small", "speed": 40, "flying": True, "dexterity": 3}
IMP |= {"stealth": 7, "perception": -1, "passive_perception": 9, "range": 120}
BITE = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target."
SLING = "Ranged Weapon Attack: +5 to hit, range 30/120 ft., one target."
ACTIONS = [{"desc": BITE}, {"desc": SLING}, {"desc": "It casts a light, with a range 500 ft."}]
_API = {"name": "Bog Imp", "size": "Small", "dexterity": 16, "wisdom": 9, "actions": ACTIONS}
_SYSTEM = {
    "abilities": {"dex": {"value": 16}, "wis": {"value": 9}},
    "attributes": {"movement": {"walk": 20, "fly": 40, "swim": 60, "units": "ft"}},
    "details": {"cr": 0.25},
    "traits": {"size": "sm"},
    "skills": {"ste": {"value": 2, "ability": "dex"}, "prc": {"value": 0}},
}
_RANGED = {"type": "attack", "attack": {"type": {"value": "ranged"}}}
_SPELL = {"actionType": "rsak", "range": {"value": 500, "units": "ft"}}
RECORDS = {
    "5e-bits": _API
    | {
        "challenge_rating": 0.25,
        "speed": {"walk": "20 ft.", "fly": "40 ft.", "swim": "60 ft.", "hover": True},
        "proficiencies": [{"value": 7, "proficiency": {"name": "Skill: Stealth"}}],
        "senses": {"passive_perception": 9},
    },
    "Open5e v1": _API
    | {
        "challenge_rating": "1/4",
        "speed": {"walk": 20, "fly": 40},
        "skills": {"stealth": 7},
        "perception": None,
        "senses": "darkvision 60 ft., passive Perception 9",
    },
    "Open5e v2": {
        "name": "Bog Imp",
        "challenge_rating_decimal": "0.250",
        "size": {"key": "small", "name": "Small"},
        "ability_scores": {"dexterity": 16, "wisdom": 9},
        "skill_bonuses": {"stealth": 7},
        "passive_perception": 9,
        "speed": {"unit": "feet", "walk": 20.0, "fly": 40.0},
        "actions": [{"attacks": [{"range": 30.0, "long_range": 120.0, "distance_unit": "feet"}]}],
    },
    "Foundry dnd5e": {
        "name": "Bog Imp",
        "type": "npc",
        "system": _SYSTEM,
        "items": [
            {"type": "weapon", "system": {"actionType": "mwak", "range": {"value": 200, "units": "ft"}}},
            {"type": "spell", "system": _SPELL},
            {
                "type": "feat",
                "system": {"activities": {"a": _RANGED | {"range": {"value": "120", "units": "ft"}}}},
            },
        ],
    },
    "Foundry dnd5e, old": {
        "name": "Bog Imp",
        "data": _SYSTEM | {"attributes": {"speed": {"value": "20 ft.", "special": "Fly 40 ft."}}},
        "items": [{"type": "weapon", "data": {"actionType": "rwak", "range": {"value": 30, "long": 120}}}],
    },
    "Improved Initiative": {
        "Name": "Bog Imp",
        "Type": "Small fiend, chaotic evil",
        "Challenge": "1/4",
        "Speed": ["20 ft.", "fly 40 ft. (hover)"],
        "Abilities": {"Dex": 16, "Wis": 9},
        "Skills": [{"Name": "Stealth", "Modifier": 7}],
        "Actions": [{"Content": BITE}, {"Content": SLING}],
    },
    "Battlemap": IMP,
}
HEADINGS = ["Name", "CR", "Size", "Speed", "Dex", "Wis", "Stealth", "Range"]
CELLS = ["Bog Imp", 0.25, "Small", "20 ft., fly 40 ft.", 16, 9, 7, "30/120"]
CSV = ",".join(HEADINGS) + '\nBog Imp,1/4,Small,"20 ft., fly 40 ft.",16,9,+7,30/120\n'


def cells(*rows):
    """Rows as a sheet holds them. A tuple is a date, by its serial number."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c s="1"><v>{value[0]}</v></c>' if isinstance(value, tuple) else f"<c><v>{value}</v></c>"

    return "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)


def workbook(*sheets, more=()):
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    numbers = range(1, len(sheets) + 1)
    names = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    link = f'<Relationship Id="r{{}}" Type="{kinds}/{{}}" Target="{{}}"/>'.format
    links = "".join(link(n, "worksheet", f"worksheets/{n}.xml") for n in numbers)
    parts = {
        "_rels/.rels": f"<Relationships>{link(0, 'officeDocument', 'xl/workbook.xml')}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{kinds}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs></styleSheet>',
    }
    for number, rows in enumerate(sheets, 1):
        parts[f"xl/worksheets/{number}.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (parts | dict(more)).items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def imp_figures(creatures):
    """Without the figures for wounds and blasts, which the records above do not give."""
    return [{key: each[key] for key in IMP} for each in creatures]


def cut_to(found, wanted):
    """Return what was found, with only the keys that are wanted of each creature and of each power."""
    if isinstance(found, dict) and isinstance(wanted, dict):
        return {key: cut_to(found.get(key), value) for key, value in wanted.items()}
    if isinstance(found, list) and isinstance(wanted, list) and len(found) == len(wanted):
        return list(map(cut_to, found, wanted))
    return found
