"""`[[2d6+1]]` in a post. Its result is kept beside the words, so no words can make one or change one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from talemoot import dice
from talemoot.engine.entries import InlineRoll, Post
from talemoot.engine.hand import CyclingDice, Hand
from talemoot.engine.reader import StateReader
from talemoot.engine.records import Audience
from talemoot.engine.transaction import Transaction
from talemoot.group.talk import PostFilter
from talemoot.refusal import Refusal
from talemoot.world.notebook.finding import named
from talemoot.world.notebook.links import Link, links_in, relinked

MOST_IN_A_POST = 20
_MOST_PREVIEWED = 100
_A_DIE = re.compile(r"(?<![^\W\d])d(?:\d|%|f\b)|\dd\b", re.IGNORECASE)
_STARTS_WITH_A_DIE = re.compile(r"\d*d\d", re.IGNORECASE)


def _notation(state: StateReader, link: Link) -> str | None:
    """The dice that these brackets hold, unless they name a note that the writer can see."""
    if not _A_DIE.search(link.target) or named(state, link.target):
        return None
    trial = CyclingDice()
    try:
        notation = dice.roll(link.target, trial).notation
    except Refusal:
        # A slip in what was plainly meant as a roll should not become a link.
        if _STARTS_WITH_A_DIE.match(link.target):
            raise
        return None
    return notation if trial.drawn else None


def _to_roll(state: StateReader, links: Iterable[Link]) -> Iterator[tuple[Link, str]]:
    return ((link, notation) for link in links if (notation := _notation(state, link)))


def to_be_rolled(state: StateReader, words: str) -> list[InlineRoll]:
    """For a preview."""
    wanted = _to_roll(state, islice(links_in(words), _MOST_PREVIEWED))
    return [
        InlineRoll(written=link.target, notation=dice, verdict="?", summary="Not rolled yet") for link, dice in wanted
    ]


def _rolled(link: Link, notation: str, hand: Hand) -> InlineRoll:
    result = dice.roll(notation, hand)
    verdict = ", ".join(each.verdict for each in result.rolls)
    return InlineRoll(written=link.target, notation=result.notation, verdict=verdict, summary=result.summary())


def _check_edit(state: StateReader, post: Post, was: Post) -> None:
    left, others = [each.written for each in was.inline_rolls if each.written], []
    for link in links_in(post.words):
        if left[:1] == [link.target]:
            del left[0]
        else:
            others.append(link)
    if left:
        raise Refusal("roll_is_final", f"A roll cannot be edited: keep [[{left[0]}]] as it is, and in its order.")
    before = {link.target for link in links_in(was.words)} - {each.written for each in was.inline_rolls}
    if any(_to_roll(state, (link for link in others if link.target not in before))):
        raise Refusal("roll_is_final", "An edit cannot roll dice: put the roll in a new post.")


def _roll_in_place(tx: Transaction, post: Post, was: Post | None, to: Audience) -> Post:
    if was:
        _check_edit(tx, post, was)
        return post
    if "[[" not in post.words and not post.inline_rolls:
        return post
    wanted = list(islice(_to_roll(tx, links_in(post.words)), MOST_IN_A_POST + 1))
    if len(wanted) > MOST_IN_A_POST:
        raise Refusal("too_many", f"A post rolls {MOST_IN_A_POST} times at most: split it in two.")
    hand = tx.dice if to is None else tx.secret_dice
    return replace(post, inline_rolls=tuple(_rolled(link, notation, hand) for link, notation in wanted))


ROLLS_IN_PLACE = PostFilter(_roll_in_place)


def with_results(post: Post) -> str:
    """The words, with each roll's result where it was made. For reading as a story: words could say the same."""
    left = list(post.inline_rolls)
    return relinked(post.words, lambda link: left.pop(0).verdict if left and left[0].written == link.target else None)
