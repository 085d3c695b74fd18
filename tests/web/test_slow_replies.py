"""What is done on a page while a reply is on its way is kept."""

import pytest
from playwright.sync_api import expect

from tests.web.drivers import eventually


@pytest.mark.over_http
def test_a_choice_and_an_open_fold_outlast_a_redrawing(screen):
    page, held = screen("/attack/d20?attacker=Ganger&target=Ganger&cover=half"), []
    expect(page.locator("#odds .tiles")).to_be_visible()
    page.route("**/attack/d20?*", lambda route: held.append(route), times=1)
    page.get_by_label("Who is attacked").select_option("Marine")
    eventually(lambda: page.wait_for_timeout(1) or held, "the request")
    figures = page.locator("#side-target summary").first
    figures.click()
    page.get_by_label("Cover", exact=True).select_option("none")
    held[0].continue_()
    expect(page.locator("#side-target .summary")).to_contain_text("Tactical Power")
    expect(page.get_by_label("Cover", exact=True)).to_have_value("none")
    expect(figures).to_be_focused()
    expect(figures.locator("..")).to_have_attribute("open", "")
