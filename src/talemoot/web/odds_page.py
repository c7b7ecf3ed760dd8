"""The odds page: several rolls side by side, worked out in another process so that no group waits on them."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import Response

from talemoot import dice
from talemoot.cards.charts import chart_of, compared
from talemoot.cards.parts import Card, Chart, Line, Pairs, Part, card, quiet
from talemoot.cards.words import percent
from talemoot.refusal import Refusal
from talemoot.server.workers import Lane, Lost
from talemoot.web.render import page
from talemoot.web.site import TheSite, address

router = APIRouter()

MOST_COMPARED = 4
MOST_WAITING = 8
BUDGET_SECONDS = 2.0


def _facts(odds: dice.Odds) -> Part:
    facts = [] if odds.chance is None else [("Chance", percent(odds.chance))]
    if odds.chance is not None and odds.chance.denominator < 10**12:
        facts.append(("Exactly", str(odds.chance)))
    totals = {outcome: count for outcome, count in odds.counts.items() if isinstance(outcome, int)}
    if totals and max(map(abs, totals)) < 10**15:
        mean = sum(outcome * count for outcome, count in totals.items()) / odds.total
        facts += [("Lowest", str(min(totals))), ("Average", f"{mean:.2f}"), ("Highest", str(max(totals)))]
    return Pairs(tuple(facts))


def compare(texts: list[str]) -> list[Card]:
    cards, solved = [], {}
    for number, text in enumerate(texts):
        try:
            odds = solved[text] = dice.odds(text, BUDGET_SECONDS)
        except Refusal as refusal:
            cards.append(card(f"odds-{number}", text, Line(refusal.message, "warning")))
        else:
            cards.append(
                card(f"odds-{number}", text, _facts(odds), chart_of(odds.reading, odds), odds.note and quiet(odds.note))
            )
    if len(solved) > 1 and len({outcome for odds in solved.values() for outcome in odds.counts}) <= 150:
        charts = [
            (text, Chart.of(text, {str(key): count for key, count in odds.counts.items()}))
            for text, odds in solved.items()
        ]
        cards.insert(0, card("odds-together", "Side by side", compared("The chance of each result", charts)))
    return cards


async def _compare_apart(lane: Lane, texts: list[str]) -> list[Card]:
    busy = Refusal("rate_limited", "The server is busy with other odds: try again in a moment.")
    if lane.jobs >= MOST_WAITING:
        raise busy
    try:
        async with lane.lent() as worker:
            return await worker.run(compare, texts)
    except Lost:
        raise busy from None


@router.get("/odds")
async def odds_page(request: Request, site: TheSite, roll: Annotated[tuple[str, ...], Query()] = ()) -> Response:
    texts = list(dict.fromkeys(text.strip() for text in roll if text.strip()))
    if len(texts) > MOST_COMPARED:
        raise Refusal("too_many", f"Compare {MOST_COMPARED} rolls at most at a time.")
    if texts:
        site.rates.hit("odds", address(request))
    cards = await _compare_apart(site.backend.lanes.odds, texts) if texts else []
    return page("odds.html", texts=[*texts, "", ""][: min(max(len(texts) + 1, 2), MOST_COMPARED)], cards=cards)
