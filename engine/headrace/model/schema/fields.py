"""What a field can hold. The checker, the forms and the reference page read these markers."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Kind = Literal["number", "count", "duration", "condition", "value", "action"]


@dataclass(frozen=True)
class Code:
    """Marks text that is an expression, or statements if `kind` is "action"."""

    kind: Kind
    once: bool = False  # evaluated at the start of a run, not at each use
    transaction: bool = False  # may use the current transaction


@dataclass(frozen=True)
class Ref:
    """Marks text that names an element of a section."""

    section: str


@dataclass(frozen=True)
class Written:
    """Marks text with a small syntax of its own."""

    syntax: Literal["rule", "moment", "date", "datetime", "zone", "unit", "path", "prose"]


FixedNumber = Annotated[str, Code("number", once=True)]
FixedCount = Annotated[str, Code("count", once=True)]
FixedDuration = Annotated[str, Code("duration", once=True)]
FixedValue = Annotated[str, Code("value", once=True)]

RunCount = Annotated[str, Code("count")]
RunDuration = Annotated[str, Code("duration")]
RunCondition = Annotated[str, Code("condition")]
RunAction = Annotated[str, Code("action")]

Number = Annotated[str, Code("number", transaction=True)]
Count = Annotated[str, Code("count", transaction=True)]
Duration = Annotated[str, Code("duration", transaction=True)]
Condition = Annotated[str, Code("condition", transaction=True)]
Value = Annotated[str, Code("value", transaction=True)]
Action = Annotated[str, Code("action", transaction=True)]

StepName = Annotated[str, Ref("steps")]
ResourceName = Annotated[str, Ref("resources")]
ScheduleName = Annotated[str, Ref("schedules")]
EventName = Annotated[str, Ref("events")]
VariableName = Annotated[str, Ref("variables")]
AttributeName = Annotated[str, Ref("attributes")]
TableName = Annotated[str, Ref("tables")]
ScenarioName = Annotated[str, Ref("scenarios")]

Rule = Annotated[str, Written("rule")]
Day = Annotated[str, Written("date")]
Prose = Annotated[str, Written("prose")]

REQUIRED: Any = ...


def field(title: str, help_: str, default: Any = None, *, key: str | None = None) -> Any:
    """A field with the title and the line of help that users see; `key` is its name in YAML."""
    return Field(default, title=title, description=help_, alias=key)


class Part(BaseModel):
    """Any mapping in the document."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True
    )


class Element(Part):
    """A named thing in one of the document's sections."""

    label: str | None = field("Label", "Shown in place of the name.")
    note: Prose | None = field("Note", "Assumptions and sources, for whoever reads the model.")
