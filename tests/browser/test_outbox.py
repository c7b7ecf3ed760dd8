"""A bad signal, two tabs and a shared tablet lose nothing."""

import re

from playwright.sync_api import expect

GAME = "fractayle"


# The socket still hears, and the page takes it for one that cannot send.
NO_SOCKET = """void Object.defineProperty(WebSocket.prototype, "readyState", { get: () => WebSocket.CLOSING, configurable: 1 })"""


def write(page, *lines):
    for line in lines:
        page.locator("#line").fill(line)
        page.keyboard.press("Enter")


def cut_off(player):
    """Commands fail, though the page itself can still be loaded."""
    player.context.route("**/do?*", lambda route: route.abort())
    player.context.add_init_script(NO_SOCKET)
    for page in player.context.pages:
        page.evaluate(NO_SOCKET)


def reconnect(player):
    player.context.unroute("**/do?*")


def said(player):
    return player.page.locator("#log .words")


def test_six_lines_sent_offline_all_arrive_in_order(friends):
    ana, ben = friends(GAME, "Ana", "Ben")
    lines = ["Run!", "Run!", "Left", "Run!", "Left", "Down"]
    ben.context.set_offline(True)
    write(ben.page, *lines)
    expect(ben.page.locator("#queue li")).to_have_text([f"Waiting {line}" for line in lines])
    ben.shot("queue")
    ben.check_access()
    ben.context.set_offline(False)
    expect(said(ana)).to_have_text(lines)
    expect(ben.page.locator("#queue li")).to_have_count(0)


def test_two_tabs_queue_and_one_that_closes_loses_nothing(friends):
    ana, ben = friends(GAME, "Ana", "Ben")
    other = ben.context.new_page()
    other.goto(ben.page.url)
    cut_off(ben)
    write(ben.page, "One")
    write(other, "Two")
    write(ben.page, "Three")
    expect(other.locator("#queue li")).to_have_count(3)
    other.close()
    ben.page.reload()
    reconnect(ben)
    expect(said(ana)).to_have_text(["One", "Two", "Three"])


def test_a_queued_whisper_that_is_refused_comes_back_as_a_whisper(friends):
    ana, cy, ben = friends(GAME, "Ana", "Cy", "Ben")
    cut_off(ben)
    ben.choose("How to send it", "Whisper to Cy")
    write(ben.page, "I have the key")
    ben.choose("How to send it", "Say")
    write(ben.page, "Hello")
    cy.type("/remove Cy")
    ben.page.reload()
    reconnect(ben)
    expect(said(ana)).to_have_text(["Hello"])
    expect(ben.page.locator("#queue li")).to_have_text(re.compile("Not sent.*I have the key.*There is no seat"))
    ben.shot("returned")
    ben.tap("Edit")
    expect(ben.page.locator("#line")).to_have_value("I have the key")
    ben.sees("“Whisper to Cy” is no longer possible")
    expect(ben.page.locator("#queue li")).to_have_count(0)


def test_a_line_that_waits_too_long_comes_back_and_can_be_sent_after_all(friends):
    ana, ben = friends(GAME, "Ana", "Ben")
    ben.page.clock.install()
    cut_off(ben)
    write(ben.page, "Wait for me")
    ben.page.clock.fast_forward("11:00")
    ben.sees("could not be sent for ten minutes")
    reconnect(ben)
    ben.page.reload()
    ben.tap("Send it now")
    expect(said(ana)).to_have_text(["Wait for me"])


def test_a_form_sent_before_a_reload_goes_once_and_takes_its_draft_along(friends):
    ana, ben = friends(GAME, "Ana", "Ben")
    ben.propose("In plain words")
    ben.fill("The rule", "Snacks first")
    cut_off(ben)
    ben.page.keyboard.press("Enter")
    ben.page.reload()
    ben.sees("Propose · Snacks first")
    reconnect(ben)
    ana.sees("Ben proposes: Snacks first")
    expect(ben.page.locator("[data-command=propose-text] [name=words]")).to_have_value("")


def test_a_vote_changed_and_changed_back_offline_ends_as_it_was_left(friends):
    ana, cy, ben = friends(GAME, "Ana", "Cy", "Ben")
    ana.type("/propose-text Snacks first")
    cut_off(ben)
    for way in ("Yes", "No", "Yes"):
        ben.page.get_by_role("button", name=way, exact=True).click()
    expect(ben.page.locator("#queue li")).to_have_count(3)
    reconnect(ben)
    ben.settle()
    cy.sees("Ben: yes")


def test_on_a_tablet_what_waits_is_sent_as_its_writer_and_shown_to_no_other_seat(friends):
    cy, tablet = friends(GAME, "Cy", "Ana")
    tablet.type("/add-player Ben")
    cut_off(tablet)
    write(tablet.page, "/w Cy Ben is the thief")
    expect(tablet.page.locator("#queue li")).to_have_count(1)
    tablet.page.locator("#sharing a", has_text="Ben").click()
    tablet.seated()
    assert "thief" not in tablet.page.content()
    reconnect(tablet)
    cy.sees("Ana whispers to Cy")
    assert "thief" not in tablet.page.content()


def test_a_line_that_waited_never_answers_what_its_writer_has_not_seen(friends):
    cy, ben = friends(GAME, "Cy", "Ben")
    cy.type("/propose-text Snacks first")
    ben.sees("Snacks first", ben.page.locator("#now"))
    cut_off(ben)
    write(ben.page, "/vote yes")
    ben.sees("Trying again")
    cy.type("/withdraw")
    cy.type("/propose-text Ben pays")
    reconnect(ben)
    ben.sees("That one has already closed")
    expect(cy.page.locator("#now")).not_to_contain_text("Ben: yes")


def test_a_fold_stays_open_over_its_words_when_a_row_comes_before_it(friends):
    ana, ben = friends("orical", "Ana", "Ben")
    ana.type("/ask Is the gate open?")
    ben.tap("Reasons and more")
    reason = ben.page.locator("#now [data-card^=prompt] :is(textarea, input:not([type]))").first
    reason.fill("The guard is asleep")
    ben.type("/odds likely")
    ben.sees("Nudge")
    expect(reason).to_be_visible()
    expect(reason).to_have_value("The guard is asleep")


def test_words_in_a_card_that_another_closes_come_back(friends):
    ana, ben = friends("orical", "Ana", "Ben")
    ana.type("/ask Is the gate open?")
    ben.tap("Reasons and more")
    ben.page.locator("#now [data-card^=prompt] :is(textarea, input:not([type]))").first.fill("The guard is asleep")
    ana.type("/odds likely")
    ana.type("/resolve")
    ben.sees("Its card closed before you sent it.")
    ben.tap("Edit", ben.page.locator("#queue"))
    expect(ben.page.locator("#line")).to_have_value("The guard is asleep")
    expect(ana.page.locator("#queue li")).to_have_count(0)
