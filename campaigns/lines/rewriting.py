"""A typed line with a word added or taken out, and the rest as it was."""

from campaigns.language import Voice
from campaigns.lines.parser import parse
from campaigns.lines.tokens import tokens
from campaigns.lines.vocabulary import key_spellings
from rules.core.action import Manner
from rules.core.params import Reader, fields_of
from rules.core.system import System
from rules.core.text import Key, Refusal, folded
from rules.core.world import World


def as_secret(line: str, world: World, voice: Voice) -> str:
    """With `secret` added, unless it says whom it is for."""
    try:
        command = parse(line, world)
    except Refusal:
        return line
    whispers = any(isinstance(f.param, Reader) for f in fields_of(type(command.action)))
    if whispers or command.manner.model_fields_set & {"secret", "to"}:
        return line
    return f"{line} {voice.say(Key('secret'))}"


def without_dice(line: str, system: System) -> str:
    """A line to amend. Its dice stay with their rolls; left in, they would be read in order."""
    called = [field for field in fields_of(Manner) if field.name in ("dice", "total")]
    keys = set(map(folded, key_spellings(system, called)))
    kept, end = "", len(line)
    for word in reversed(tokens(line)):
        if folded(word.key or "") not in keys:
            kept = line[word.offset : end] + kept
        end = word.offset
    return kept.strip()
