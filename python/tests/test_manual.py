"""The example, and the sessions in the manual."""

import doctest
import re
import runpy
from pathlib import Path


def test_the_example_reproduces_the_papers(examples, capsys):
    rows = runpy.run_path(str(examples / "papers.py"))["table"].rows
    printed = capsys.readouterr().out
    assert {row.without_quantifiers for row in rows} == {"no"}
    exact = {row.name for row in rows if row.with_quantifiers == "exact"}
    assert exact == {"AND", "OR", "at least t"}
    impossible = {row.name for row in rows if row.with_quantifiers == "no"}
    assert impossible >= {"XOR", "at least a fraction", "majority", "average"}
    assert re.findall(r"Table \d: .* = (.*)", printed) == ["1/2", "1/2", "1/2"]
    assert re.findall(r"At every size: (.*)", printed) == ["holds", "holds", "fails"]
    assert re.findall(r"d at student=\d: (.*)", printed)[:3] == ["['1/2']", "['1/4']", "[]"]


def test_the_manual_prints_what_it_shows(examples):
    Path("examples").symlink_to(examples)
    page = (examples.parent / "docs/python.md").read_text("utf-8")
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(sessions, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert failed == 0
    assert attempted >= 10
