import pytest

from tests.browser.hosting import built, hosted
from tests.web.conftest import barriers, browser, serving  # noqa: F401


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return built(tmp_path_factory)


@pytest.fixture
def host(site):
    with hosted(site, "/club/tools/") as running:
        yield running


@pytest.fixture
def person(browser, host):  # noqa: F811
    """Gives a page in a new browser profile. The test fails on a script's error, or a request to another host."""
    contexts, faults = [], []

    def arrive(address="", offline=False, script="", **options):
        workers = "allow" if offline else "block"
        context = browser.new_context(base_url=host.url, service_workers=workers, **options)
        contexts.append(context)
        context.add_init_script(script)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on(
            "response", lambda got: got.url.startswith((host.url, "data:", "blob:")) or faults.append(got.url)
        )
        page = context.new_page()
        page.goto(address)
        return page

    yield arrive
    for context in contexts:
        context.close()
    assert faults == []
