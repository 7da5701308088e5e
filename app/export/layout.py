"""The tables of one study's export, with its own names, questions and covariates."""

from dataclasses import replace

from app.export import columns
from app.export.columns import CATEGORY, PARTICIPANTS, SESSIONS, ExportTable
from app.export.covariates import Covariates
from app.export.versions import Versions
from app.export.wide import WideSessions


class Layout:
    def __init__(self, versions: Versions, covariates: Covariates, has_half_marks: bool) -> None:
        self.covariates, self.wide = covariates, WideSessions(versions, has_half_marks)
        self._labels = {}
        if name := versions.score_name:
            self._labels = {"pf_score": name, "model_pf_score": f"{name}, model-labelled"}
        designs = versions.exported.values()
        tests = {asked.step.id: "" for asked in versions.all_asked if asked.questions}
        # So that a word has the same number in each of the SPSS and Stata files.
        self._words = {
            "condition": {arm.name: "" for design in designs for arm in design.conditions},
            "problem": {posed.id: posed.title for design in designs for posed in design.problems},
            "lesson": {plan.id: "" for design in designs for plan in design.schedule},
            "test": tests,
        }
        self.tables = [*map(self._own, columns.TABLES)]
        self.optional_tables = [*map(self._own, columns.OPTIONAL_TABLES)]
        sessions = self.tables[columns.TABLES.index(SESSIONS)]
        self.wide_table = replace(sessions, columns=sessions.columns + self.wide.variables)
        kinds = {design.tutor_kind(arm) for design in designs for arm in design.condition_weights}
        boxes = any(problem.answer for design in designs for problem in design.problems)
        has = {
            columns.TESTS: bool(tests),
            columns.PARTICIPANTS: bool(covariates.columns),
            columns.EVENTS: False,
            columns.ANSWERS: boxes,
            columns.HINTS: "hints" in kinds,
            columns.WORKING: bool(kinds - {"chat"}),
        }
        self.sheets = [table.name for table in columns.TABLES if has.get(table, True)]

    def _own(self, table: ExportTable) -> ExportTable:
        own = []
        for column in table.columns:
            words = self._words.get(column.name, {}) if column.type is CATEGORY else {}
            more = {word: words[word] for word in words if word not in column.values}
            label = self._labels.get(column.name, column.label)
            own.append(replace(column, label=label, values={**column.values, **more}))
        if table is PARTICIPANTS:
            own += self.covariates.columns.values()
        return replace(table, columns=tuple(own))
