"""The docs show what the product really prints. `python scripts/docs.py` brings them up to date."""

import contextlib
import doctest
import re
import shutil

import pytest

from scripts.docs import pages, refreshed
from tests.support import EXAMPLES, ROOT, run

each_page = pytest.mark.parametrize("page", pages(), ids=lambda page: page.relative_to(ROOT).as_posix())


@each_page
def test_commands_print_what_the_page_shows(page):
    assert refreshed(page) == page.read_text("utf-8")


@each_page
def test_python_examples_run(page, tmp_path, home):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    with contextlib.chdir(tmp_path):
        ran = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0))
    assert not ran.failed


@each_page
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / link).exists(), link


def test_the_commands_in_the_readmes_table_run(tmp_path, home):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    commands = re.findall(r"\| `gambeson ((?!serve).*?)`", (ROOT / "README.md").read_text("utf-8"))
    with contextlib.chdir(tmp_path):
        assert [run(*command.split()).code for command in commands] == [0] * 6
