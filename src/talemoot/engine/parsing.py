"""From a typed line to a command and its arguments."""

import difflib
import re
from enum import Enum
from typing import TYPE_CHECKING

from talemoot.caching import kept
from talemoot.cards.words import listed, shortened, unaccented
from talemoot.engine.commands import Command
from talemoot.engine.fields import NO, YES, Field
from talemoot.refusal import Refusal

if TYPE_CHECKING:
    from talemoot.engine.reader import StateReader

MOST_CHARACTERS = 20_000

_QUOTED = r'"[^"]*+"|“[^”]*+”'
# How chat rooms have always rolled, with no slash. "Roll for it!" is still speech.
BARE_ROLL = re.compile(r"(?:roll|!r|!roll)\s+(?=\d*+d[\d%f]|\d++d\b)", re.IGNORECASE)
# The wrong slash must not make a secret into speech.
_SLIPPED = re.compile(r"\\(?:w|whisper|secret)\s", re.IGNORECASE)


class Leeway(Enum):
    """How much of a line a field may take. Each is tried in turn, so that a field can at last say what is wrong."""

    KNOWN = "only what it can be"
    WORD = "that, or one word, such as a first name"
    ANY = "any text"


_LEEWAYS = tuple(Leeway)


def find_command(state: "StateReader", name: str) -> Command:
    commands = state.game.commands_by_name
    if found := commands.get(name.lower().replace("_", "-")):
        return found
    close = difflib.get_close_matches(name.lower()[:40], commands, 1)
    advice = f"did you mean /{close[0]}?" if close else "/help lists the commands."
    raise Refusal("unknown_command", f"There is no /{shortened(name, 40)} here: {advice}")


def parse(state: "StateReader", line: str) -> tuple[Command, dict[str, object]]:
    if len(line) > MOST_CHARACTERS:
        raise Refusal("too_long", f"Keep a line to {MOST_CHARACTERS:,} characters; this has {len(line):,}.")
    line = line.strip()
    if bare := BARE_ROLL.match(line):
        line = f"/roll {line[bare.end() :]}"
    if _SLIPPED.match(line):
        line = f"/{line[1:]}"
    if not line.startswith("/"):
        return find_command(state, "say"), {"words": line}
    name, rest = (*line[1:].split(None, 1), "", "")[:2]
    command = find_command(state, name)
    named, rest = _take_named(command.fitted(state, {}), rest)
    typed = [each for each in command.fields if f"{{{each.name}}}" in command.usage]
    # A field that stands alone takes the whole line, whatever it can be.
    known = tuple([_names(each, state) if len(typed) > 1 and each.name not in named else () for each in typed])
    for leeway in _LEEWAYS:
        if found := _pattern(command, tuple(named), known, leeway).fullmatch(rest):
            groups = found.groupdict()
            for field in typed:
                if field.arg.exact and groups.get(field.name):
                    _check_one_meant(field, state, found)
            whole = len(groups) == 1
            given = {key: text if whole else _unquoted(text) for key, text in groups.items() if text}
            return command, {**given, **named}
    raise Refusal("bad_usage", f"Type it as {command.text_form}.")


def _check_one_meant(field: Field, state: "StateReader", found: re.Match[str]) -> None:
    """With seats called Ann and Ann Lee, “Ann Lee is lying” could be for either."""
    rest = found.string[found.start(field.name) :]
    options = [each for each in field.options(state) if re.match(rf"{_forgiving(each.label)}[,:]?\s", rest, re.I)]
    names = list({each.value: each.label for each in options}.values())
    if len(names) > 1:
        raise Refusal("ambiguous", f"That could be for {listed(names, 'or')}: put the name in quotes.")


def _unquoted(text: str) -> str:
    return text[1:-1] if text[:1] in '"“' and re.fullmatch(_QUOTED, text) else text


def _take_named(command: Command, text: str) -> tuple[dict[str, str], str]:
    """Take out each `name=value`. A value runs to the next name, unless it is in quotes."""
    if "=" not in text or len(command.fields) <= ("{" in command.usage):
        return {}, text
    names = "|".join(each.name for each in command.fields)
    pattern = re.compile(rf"(?<!\S)({names})=({_QUOTED}|.*?(?=\s(?:{names})=|\Z))", re.IGNORECASE | re.DOTALL)
    named = {name.lower(): _unquoted(value.strip()) for name, value in pattern.findall(text)}
    return named, pattern.sub("", text).strip()


def _names(field: Field, state: "StateReader") -> tuple[str, ...]:
    options = field.options(state) if field.shape == "one" and field.type is not bool else ()
    return tuple([name for option in options for name in (option.value, option.label) if name])


@kept(4_000_000)
def _pattern(
    command: Command, given: tuple[str, ...], known: tuple[tuple[str, ...], ...], leeway: Leeway
) -> re.Pattern[str]:
    """`known` has the names of the options of each field that is in its usage."""
    fields = {each.name: each for each in command.fields if f"{{{each.name}}}" in command.usage}
    names = dict(zip(fields, known, strict=True))
    tokens = re.findall(r"\{\w+\}|[\[\]]|\w+|\S", command.usage)
    positional = [token[1:-1] for token in tokens if token[0] == "{"]
    # Words need a space between them; a sign such as = or # does not.
    gap = r"(?:\s++|(?<![^\W_])|(?![^\W_])(?<![^\s=:#]))"
    pieces = []
    for token in tokens:
        if token in "[]":
            pieces.append("(?:" if token == "[" else ")?")
        elif token[0] != "{":
            pieces.append((gap if token.isalnum() else r"\s*+") + re.escape(token) + r"\b" * token.isalnum())
        elif (name := token[1:-1]) not in given:
            alone, last = len(positional) == 1, name == positional[-1]
            text = _field_pattern(fields[name], names[name], Leeway.ANY if alone else leeway, last)
            # A name may be addressed, as in "to Ana, look out".
            pause = r"(?:[,:](?=\s))?" if fields[name].closed and not last else ""
            to = r"(?:to\s++)?" if fields[name].arg.exact else ""
            pieces.append(rf"(?:\s++|(?<![^\s=:#])){to}(?P<{name}>{text}){pause}")
    return re.compile("".join(pieces), re.IGNORECASE | re.DOTALL)


@kept(2_000_000)
def _forgiving(name: str) -> str:
    def sign(each: str) -> str:
        if each in " -_":
            return r"[\s_-]?"
        alike = "'’" if each in "'’" else each + unaccented(each)
        return f"[{re.escape(alike)}]" if len(set(alike)) > 1 else re.escape(each)

    return "@?" + "".join(map(sign, name))


def _field_pattern(field: Field, names: tuple[str, ...], leeway: Leeway, last: bool) -> str:
    # Only the last field is unbounded, which keeps matching linear in the length of the line.
    anything = ".+?" if last else rf"{_QUOTED}|.{{1,{min(field.arg.most, 300)}}}?"
    if leeway is Leeway.ANY or field.shape != "one":
        return anything
    if field.type is bool:
        return "|".join((rf"(?:in\s+)?{field.name}", *YES, *NO))
    known = [_forgiving(name) for name in sorted(set(names), key=len, reverse=True)]
    if field.closed:
        return "|".join([_QUOTED, *known, *([r"[^\s,:]++"] if leeway is Leeway.WORD else [])])
    return r"[-+−]?\d++" if field.type is int else "|".join([*known, anything])
