"""The talk around an army's entries. Only these words are passed over: any other may be a creature."""

import re

from battlemap.rules.armies.lines.counts import starts_with_a_count

_ASIDES = (
    r"ok(?:ay)?|so far|so|oh|ah|u[mh]+|hm+|hey|hi|yo|yeah|yes|alright|anyway|basically|actually|probably"
    r"|btw|lol|haha"
    r"|too|also|as well|i (?:think|guess|believe|reckon)|iirc|please|pls|thanks|thx|tonight|for now"
    r"|or something"
    r"|etc|arrives?|appears?|shows? up|left over|remain(?:ing)?"
)
_OPENERS = (
    r"well|right|now|then|like|maybe|finally|lastly|first|next|but|still|only|just|all|there|here|that|this"
    r"|it"
    r"|i|we|you|they|he|she|me|us|them|my|our|your|their|his|her|the|for|on|of|to|up|in|at"
    r"|side|army|forces?|enemy|enemies|players?|party|(?:bad |good )?guys|folks|dm|gm|other|list|what"
    r"|is|are|am|was|were|be|will|would|should|can|could|has|have|had|got|gets?|gonna|going|says?|lets?|do"
    r"|(?:they|we|i|you)(?:ve|ll|re)|im|its|theres|heres|thats|(?:bring|field|send|attack|defend|add)(?:s"
    r"|ing)?"
    r"|brought|sent|comes?|coming|faces?|facing|needs?|wants?|give|throw|forgot|almost|don['’]?t forget|wait"
    r"|against|fighting|looks?|turns? out|ends?|total|gotta|about|plan|idea|battle|fight|session"
)
_WORD = rf"(?:{_ASIDES}|{_OPENERS})(?:['’](?:s|ve|re|ll|d|m))?"
_OPENING = re.compile(rf"{_WORD}(?:[,.!?]* |[,.!?]*$)", re.IGNORECASE)
# Figures from a stat block, which the bestiary has already.
_FIGURES = re.compile(
    r"(?i)(?:^| )(?:@ ?)?(?:(?:cr|ac|hp) ?\d[\d/]*|\d+ ?(?:hp|xp))(?: each)?(?= |$)(?! ?[a-z]{3})"
)
_CLOSING = re.compile(rf"(?<! or)(?: (?:{_ASIDES})){{1,4}}$", re.IGNORECASE)


def without_chat(text: str) -> str:
    """Return "800 orcs" of "ok so they've got like 800 orcs lol", and nothing if it is all talk."""
    text, start = _FIGURES.sub("", text).strip(), 0
    while not starts_with_a_count(text[start:]) and (found := _OPENING.match(text, start)):
        start = found.end()
    rest = text[start:]
    # With no count after them, the words may be part of a name: "well armed orcs".
    opened = not rest or starts_with_a_count(rest) or re.match(r"(?i)(?:an?|another|some) ", rest)
    return _CLOSING.sub("", rest if opened else text)
