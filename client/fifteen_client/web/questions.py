"""The open question as JSON for the page."""

from fifteen_client.model.inputs import Answer, AskSetting, Cancel, Do, StepField
from fifteen_client.view.types import (
    AmountQuestion,
    Asked,
    Button,
    Confirmation,
    FieldView,
    FormQuestion,
    ListQuestion,
    TextQuestion,
)
from fifteen_client.web.controls import TOOLS, Controls, Json

_KINDS = {
    ListQuestion: "list",
    Confirmation: "confirm",
    TextQuestion: "text",
    AmountQuestion: "amount",
    FormQuestion: "form",
}


def question_json(asked: Asked, controls: Controls) -> Json:
    """The question as JSON. Each control that it names is added to `controls`."""
    question = asked.question
    kind = _KINDS[type(question)]
    question_id = f"{kind} {asked.number}"  # a form, and a question about its field, share a number
    json = {
        "id": question_id,
        "kind": kind,
        "text": question.text,
        "isAboutTurn": asked.is_about_turn,
        "cancel": controls.add(f"{question_id}/cancel", Cancel()),
    }
    match question:
        case ListQuestion() | Confirmation():
            options = [
                controls.button(option, question_id)
                for option in question.options
                if not _is_tool(option)
            ]
            is_menu = isinstance(question, ListQuestion) and question.is_main_menu
            return json | {"options": options, "isMenu": is_menu}
        case TextQuestion():
            return json | {
                "answer": controls.add_field(f"{question_id}/answer", Answer),
                "submitLabel": question.submit_label,
                "suggestion": question.suggestion,
                "isSecret": question.is_secret,
            }
        case AmountQuestion():
            return json | {
                "answer": controls.add_field(f"{question_id}/answer", Answer),
                "outOfRange": question.out_of_range,
                "least": question.least,
                "most": question.most,
                "presets": [{"label": p.label, "amount": p.amount} for p in question.presets],
            }
        case FormQuestion():
            return json | {
                "fields": [_field(field, question_id, controls) for field in question.fields],
                "submit": controls.button(question.submit, question_id),
                "more": controls.button(question.more, question_id) if question.more else None,
            }


def _is_tool(option: Button) -> bool:
    given = option.input
    if not isinstance(given, Do):
        return False
    return given.command in TOOLS and not given.text  # with text, "menu" opens one of its groups


def _field(field: FieldView, question_id: str, controls: Controls) -> Json:
    name = field.name
    field_id = f"{question_id}/{name}"
    following = controls.add(f"{field_id}+", StepField(name, 1))
    return {
        "label": field.label,
        "value": field.shown,
        "note": field.note,
        "problem": field.problem,
        "previous": controls.add(f"{field_id}-", StepField(name, -1)),
        "next": following,
        "edit": following if field.choices else controls.add(field_id, AskSetting(name)),
    }
