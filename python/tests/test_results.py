"""Results as truth values, records, tables and pages."""

import base64
import copy
import json
import pickle
from html.parser import HTMLParser
from pathlib import Path

import pandas
import pytest

import aggcheck

OR = "B <=> EXIST x A(x)."
LOGISTIC = "log(2) B ^ A(x)"


def elements_of(result):
    """From each tag of the result's HTML to its attributes."""
    elements = {}
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: elements.update({tag: dict(attributes)})
    parser.feed(result._repr_html_())
    return elements


@pytest.mark.parametrize("command", [aggcheck.check, aggcheck.explain])
def test_only_a_proof_is_a_truth_value(command):
    yes, no, undecided = command(OR), command(LOGISTIC), command(OR, timeout=0)
    assert [bool(yes), bool(yes.verdict), bool(no), bool(no.verdict)] == [True, True, False, False]
    assert [yes.undecided, no.undecided, undecided.undecided] == [False, False, True]
    assert undecided.verdict == "undecided"
    for value in (undecided, undecided.verdict):
        with pytest.raises(aggcheck.UndecidedError):
            bool(value)


def test_solving_has_three_answers():
    assert aggcheck.check("#param w\nw B ^ A(x)", solve="w").solvable
    assert not aggcheck.check("#param c\n1 B ^ A(x)\nc A(x)", solve="c").solvable
    special = aggcheck.check("#param w\n#param c\nw B ^ A(x)\nc A(x)", solve="c")
    with pytest.raises(aggcheck.UndecidedError):
        bool(special.solvable)


def test_a_solution_shows_with_its_condition():
    model = "#param w\n#param c\nw B ^ EXIST x A(x)\nc EXIST x A(x)"
    assert "2-exp(c) > 0" in str(aggcheck.check(model, solve="w"))


def test_a_script_for_another_solver_is_no_verdict():
    with pytest.raises(TypeError):
        bool(aggcheck.equiv("P", "Q", formulas=True, smt2=True))
    assert not aggcheck.equiv("P", "Q", formulas=True, smt2=Path("question.smt2"))


def test_a_proof_for_coq_is_written_or_the_result_says_why_not():
    assert aggcheck.check(OR, coq=Path("proof"))
    (statement,) = Path("proof").glob("*_statement.v")
    assert "Definition claim" in statement.read_text()
    refused = aggcheck.check("1/size(d) B\n1 B ^ A(x)\nA(d)", coq=Path("other"))
    with pytest.raises(aggcheck.UndecidedError, match="no proof for Coq"):
        bool(refused)


def test_a_dependent_model_that_misses_its_specification_is_false():
    result = aggcheck.check(OR, spec="P(B) = and of A(x)")
    assert [bool(result), bool(result.verdict), bool(result.matches_spec)] == [False, True, False]
    assert "matches_spec=no" in repr(result)
    assert "model      1\nspecified  0" in str(result)


def test_a_classification_has_an_answer_for_each_kind_of_encoding():
    result = aggcheck.classify("xor")
    assert [bool(result.with_order), bool(result.with_quantifiers)] == [True, False]
    with pytest.raises(aggcheck.UndecidedError):
        bool(result.with_hidden)
    with pytest.raises(TypeError):
        bool(result)


def test_fields_are_attributes_at_every_depth():
    result = aggcheck.check(LOGISTIC)
    assert [value.exact for value in result.counterexample.values] == ["3", "2"]
    assert list(result.counterexample.sizes.values()) == [1]
    assert json.loads(json.dumps(result.counterexample)) == result.json["counterexample"]
    assert "smallest_size" in dir(result)


def test_a_missing_model_says_why():
    refusal = aggcheck.synthesize("xor")
    with pytest.raises(AttributeError) as caught:
        _ = refusal.model
    assert refusal.reason in str(caught.value)


def test_rows_make_a_frame(examples):
    sizes = {"student": range(1, 4), "course": 1}
    result = aggcheck.marginal(
        examples / "nets/disjunctive.pbn", query="Hard", size=sizes, partition=True
    )
    frame = pandas.DataFrame(result.rows)
    assert list(frame.columns[:3]) == ["student", "course", "probability"]
    assert list(frame.student) == [1, 2, 3]
    assert list(frame.exact) == ["3/8", "1/2", "39/64"]
    assert list(frame.partition_value) == [1, 1, 1]
    assert result.rows[1].sizes == result.rows[1]["sizes"] == {"student": 2, "course": 1}


def test_a_population_does_not_hide_a_column():
    (row,) = aggcheck.marginal("A(atom)\n0 A(x)", query="A", size=2).rows
    assert (row.sizes_atom, row.atom) == (2, "A(Atom1)")


def test_results_pickle_and_copy():
    result = aggcheck.marginal(OR, query="B", size=range(1, 3))
    assert result.rows[1].exact == "3/4"
    for twin in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
        assert twin == result
        assert twin.rows[1].sizes == result.rows[1].sizes
        assert twin._repr_html_() == result._repr_html_()


def test_a_counterexample_shows():
    result = aggcheck.check("A(person)\n" + LOGISTIC)
    assert repr(result) == "<aggcheck check: not-dependent, smallest_size=1>"
    for shown in (str(result), result._repr_html_()):
        assert "not-dependent" in shown
        assert "person: 1 with !A(x)" in shown


def test_the_heat_maps_are_in_a_frame_of_their_own():
    elements = elements_of(aggcheck.explain(LOGISTIC))
    assert set(elements) == {"div", "h4", "iframe"}
    assert "<svg" in elements["iframe"]["srcdoc"]
    assert "sandbox" in elements["iframe"]


def test_the_plot_is_the_programs():
    aggcheck.marginal(OR, query="B", size="1..4", plot=Path("plot.svg"))
    image = elements_of(aggcheck.marginal(OR, query="B", size=range(1, 5)))["img"]
    assert base64.b64decode(image["src"].split(",")[1]) == Path("plot.svg").read_bytes()


def test_a_table_with_parameters_has_no_plot():
    result = aggcheck.marginal("#param w\nw A(x)", query="A", size=range(1, 3))
    assert len(result.rows) == 2
    assert "img" not in elements_of(result)


def test_the_users_text_stays_text():
    markup = "<script>alert(1)</script><style>"
    for result in (
        aggcheck.repair(f"// {markup}\n{OR}"),
        aggcheck.expect(f"equivalent formulas: {markup}\n old P\n new P"),
    ):
        assert markup in str(result)
        assert not {"script", "style"} & set(elements_of(result))
