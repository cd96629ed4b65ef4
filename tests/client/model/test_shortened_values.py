"""A setting's value can be cut short in Russian, as long as the beginning fits only one value."""

import pytest

from fifteen_client.languages import best_language
from fifteen_client.model.inputs import SetField, SetUpLoaded
from fifteen_client.model.state import AtStart
from fifteen_client.model.update import update
from fifteen_client.view.view import view
from fifteen_client.view.words import Voice


def field_after_typing(name, typed):
    model = AtStart(name="Ann", language=best_language(["ru"]))
    for given in (SetUpLoaded("host", {}), SetField(name, typed)):
        model, _ = update(model, given)
    fields = view(model, Voice()).asked.question.all_fields
    return next(field for field in fields if field.name == name)


@pytest.mark.parametrize(
    ("name", "beginning", "whole"),
    [("style", "клу", "клуб"), ("pace", "мг", "мгновенный"), ("rebuy", "вк", "вкл")],
)
def test_a_beginning_that_fits_one_value_chooses_it(name, beginning, whole):
    field = field_after_typing(name, beginning)
    assert not field.problem
    assert field == field_after_typing(name, whole)


@pytest.mark.parametrize(("name", "beginning"), [("style", "кл"), ("pace", "м"), ("rebuy", "в")])
def test_a_beginning_that_fits_two_values_is_refused(name, beginning):
    assert field_after_typing(name, beginning).problem
