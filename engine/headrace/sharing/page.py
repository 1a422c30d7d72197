"""The page itself: the template, filled in, with its styles and scripts inside it."""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from headrace import __version__
from headrace.checks import Model
from headrace.dashboard import Control, Dashboard, Reading
from headrace.diagram.colours import LIGHT
from headrace.observation.speeds import SPEEDS
from headrace.observation.stretch import Stretch
from headrace.reports.assumptions import assumptions_of
from headrace.reports.content import cell_text
from headrace.reports.drawing import chart_svg, colour
from headrace.reports.provenance import title_of
from headrace.results import BASE, Comparison, Results
from headrace.results.advice import Advice
from headrace.sharing.changes import changes_of
from headrace.sharing.findings import (
    against_actuals,
    basis_of,
    cautions_of,
    findings_of,
    what_else_helps,
)
from headrace.sharing.show import Pool, Show
from headrace.wording import duration_text

_SCRIPTS = ("controls.js", "stage.js", "player.js")
_SLOWEST, _FASTEST = 0.1, 30  # times the usual speed


class Precomputed(NamedTuple):
    """What was run for one setting of the controls."""

    setting: dict[str, str]
    model: Model
    tiles: Markup
    replications: int


class Option(NamedTuple):
    """The base or a scenario, with the dashboard's figures for it."""

    title: str
    note: str
    changes: list[str]
    figures: list[Reading]
    cautions: list[str]


class Offered(NamedTuple):
    """A control, with only those of its values that were run."""

    control: Control
    values: list[str]
    texts: list[str]


@dataclass(frozen=True)
class Page:
    dashboard: Dashboard
    comparison: Comparison
    answers: Sequence[Precomputed]
    shows: dict[str, Show]
    stretch: Stretch
    advice: Advice | None
    judged: Results  # the base, with enough replications to set against actual figures
    opens_busy: bool

    @property
    def seconds(self) -> float:
        """Until the last run ends, or until the first that was cut short does."""
        cut = [show.seconds for show in self.shows.values() if show.is_full]
        return min(cut, default=max(show.seconds for show in self.shows.values()))

    def html(self) -> str:
        model, base = self.dashboard.model, self.comparison.base
        options, offered = self._options(), self._offered()
        shows, pool = self.shows.values(), Pool()
        data = self._data(offered) | {"shows": [show.data(pool) for show in shows]}
        reports = [what_else_helps(self.advice, model)] if self.advice else []
        reports.append(against_actuals(self.judged, model))
        script = "\n".join(map(_asset, _SCRIPTS))
        return (
            _templates()
            .get_template("page.html")
            .render(
                title=title_of(model),
                note=model.spec.note,
                findings=findings_of(self.comparison, model, options[0].figures),
                options=options,
                reports=[each for each in reports if each.statements],
                shows=self.shows,
                pool=Markup("".join(pool.elements)),
                legend={
                    title: Markup(sprite.svg) for show in shows for sprite, title in show.legend
                },
                credit=" ".join({show.credit: None for show in shows}),
                speeds=_speeds(self.stretch.speed * model.timebase.unit_seconds),
                offered=offered,
                answers=self.answers,
                fewest=min(answer.replications for answer in self.answers),
                assumptions=assumptions_of(model),
                basis=basis_of(base, model),
                made=f"Made with Headrace {__version__}, from seed {base.seed}.",
                colours=LIGHT,
                style=Markup(_asset("page.css")),
                script=Markup(script),
                script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
                data=data,
            )
        )

    def _options(self) -> list[Option]:
        base = self.dashboard.model
        options: list[Option] = []
        for name, results in self.comparison.scenarios.items():
            model = base.scenario(name)
            readings = self.dashboard.read(
                self.comparison.base, None if name == BASE else results, model
            )
            figures = [each for each in readings if not each.tile.chart]
            note = "" if name == BASE else base.spec.scenarios[name].note or ""
            changes = [] if name == BASE else changes_of(base, name)
            cautions = cautions_of(results, model)
            if options:
                cautions = [each for each in cautions if each not in options[0].cautions]
            title = option_title(self.comparison, name)
            options.append(Option(title, note, changes, figures, cautions))
        return options

    def _offered(self) -> list[Offered]:
        positions = [self.dashboard.positions(answer.setting) for answer in self.answers]
        found = []
        for key, control in self.dashboard.controls.items():
            run = {each[key] for each in positions}
            values = [value for value in control.values if value in run]
            if len(values) > 1:
                found.append(Offered(control, values, list(map(control.text, values))))
        return found

    def _first_busy_moment(self) -> float:
        """Nobody wants to begin by watching an empty building at night."""
        inside = next(iter(self.shows.values())).inside
        counts = zip(inside.times, inside.values, strict=True)
        busy = max(inside.values) / 2
        moment = next(time for time, count in counts if count >= busy)
        return min(moment, self.seconds * 2 / 3)

    def _data(self, offered: list[Offered]) -> dict[str, Any]:
        def setting(answer: Precomputed) -> dict[str, Any]:
            positions = self.dashboard.positions(answer.setting)
            return {
                "positions": [each.values.index(positions[each.control.key]) for each in offered],
                "moved": [int(each.control.key in answer.setting) for each in offered],
            }

        return {
            "controls": [{"title": each.control.title, "texts": each.texts} for each in offered],
            "settings": [setting(answer) for answer in self.answers],
            "length": round(self.seconds * 1000),
            "opening": round(self._first_busy_moment() * 1000) if self.opens_busy else 0,
        }


def option_title(comparison: Comparison, name: str) -> str:
    return "Base" if name == BASE else comparison.title(name)


def tiles_html(readings: Sequence[Reading], cautions: Sequence[str]) -> Markup:
    return Markup(
        _templates().get_template("tiles.html").render(readings=readings, cautions=cautions)
    )


def _speeds(usual: float) -> dict[float, str]:
    """Each as a multiple of the usual one, with the model time that a second then shows."""
    factors = {1.0, *(round(each.seconds / usual, 6) for each in SPEEDS)}
    return {f: duration_text(f * usual) for f in sorted(factors) if _SLOWEST <= f <= _FASTEST}


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FunctionLoader(_asset),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"svg": chart_svg, "colour": colour, "text": cell_text}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")
