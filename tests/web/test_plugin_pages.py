"""The pages of a plugin's game."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.test_pages import field, figure, tab


@pytest.fixture
def page(browser, serving):
    with (
        serving("--plugin", "tests/web/clashing.py") as (address, _),
        browser.new_context(base_url=address) as context,
    ):
        yield context.new_page()


def test_a_plugins_fields_may_have_the_names_of_the_pages_controls(page):
    page.goto("/attack/clashing")
    field(page, "Seed").fill("2")
    field(page, "Vary").fill("3")
    page.get_by_role("button", name="Roll").first.click()
    page.reload()
    expect(figure(page, "on average")).to_have_text("35.50")
    expect(page.locator("#hit .verdict")).to_contain_text(re.compile("3[3-8] damage"))
    tab(page, "Lab")
    expect(page.locator("#answer .verdict")).to_be_visible()
    field(page, "What to vary").select_option(label="Seed")
    field(page, "Vary").fill("3")
    field(page, "To").fill("2")
    expect(page.locator("#answer .verdict")).to_contain_text("from 33.50 at seed 0 to 35.50 at seed 2")
    page.get_by_label("See the odds of one case").select_option("Seed 1")
    expect(figure(page, "on average")).to_have_text("34.50")
