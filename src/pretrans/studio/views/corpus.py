"""The lists about the corpus: changes, matches and coverage, as far as each has been worked out."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from pretrans.analysers.normalise import fold
from pretrans.compiler.problems import RuleError
from pretrans.errors import PretransError
from pretrans.studio.corpus import OpenCorpus
from pretrans.studio.edits.verdicts import GivenVerdicts, ShownChange
from pretrans.studio.project import Json, Project
from pretrans.studio.version import PackVersion
from pretrans.studio.worker import BackgroundWork, BackgroundWorker
from pretrans.workbench.corpus.changes import Change, ChangeGroup, Comparison, DiffSide
from pretrans.workbench.corpus.coverage import Coverage, Occurrence
from pretrans.workbench.corpus.search import SearchHit

CONTEXT = 60  # characters sent on each side of a match
MAX_LISTED = 2000  # rows sent for one list, or under one rule
COVERAGE_ROWS = 200


@dataclass
class _Matches:
    lines: int = 0
    count: int = 0
    hits: list[SearchHit] = field(default_factory=list)


class CorpusViews:
    """Each list's method starts its work if need be, and describes what has been found so far."""

    WORKS = ("baseline", "changes", "search", "coverage")

    def __init__(self, project: Project, corpus: OpenCorpus, worker: BackgroundWorker) -> None:
        self._project, self.corpus, self._worker = project, corpus, worker
        self._behaviour: object = None
        self._old: tuple[object, DiffSide] | None = None
        self._fullest: Coverage | None = None
        if project.saved.works:
            self._old_side(project.saved, project.saved.draft.level())

    def drop_stale_work(self) -> None:
        """Give up whatever was being worked out for rules that have since changed."""
        if (behaviour := self._project.usable().behaviour) != self._behaviour:
            self._worker.drop("changes", "search", "coverage")
        self._behaviour = behaviour

    def changes(self, level: str, baseline: str, limit: int, limits: Mapping[str, int]) -> Json:
        """Compare the pack with its "saved" files, with itself when "opened", or with its "base".

        `limit` changes are listed under each rule, except for the rules in `limits`.
        """
        project, new = self._project, self._project.usable()
        old = project.base() if baseline == "base" else None
        old = old or (project.opened if baseline == "opened" else project.saved)
        if not old.works:
            return {"error": "The files to compare with have an error.", "done": True}
        side, level = self._old_side(old, level), new.draft.level(level)
        if (old.behaviour, side.level) == (new.behaviour, level):
            self._worker.drop("changes")
            return {"identical": True, "done": True, "groups": []}
        changes, new_side = self.corpus.analysed.changes, DiffSide("", new.pack, level)
        work = self._worker.work("changes", (side, level), lambda: changes(side, new_side))
        found: Comparison = work.result or Comparison("", "")
        verdicts = GivenVerdicts(project, level)
        return self._progress(work, found.lines) | {
            "changed": found.changed,
            **{kind: counts.count for kind, counts in found.by_kind.items()},
            "better": sum(counts.better for counts in found.by_kind.values()),
            "worse": sum(counts.worse for counts in found.by_kind.values()),
            "groups": [
                self._group(group, min(limits.get(group.rule, limit), MAX_LISTED), verdicts)
                for group in found.groups
            ],
        }

    def _old_side(self, old: PackVersion, level: str) -> DiffSide:
        """Return the side to compare with, whose outputs the worker remembers when it has time."""
        level = level if level in old.pack.levels else old.pack.levels[-1]
        if self._old is None or self._old[0] != (old.behaviour, level):
            self._old = (old.behaviour, level), DiffSide("", old.pack, level)
        side = self._old[1]
        self._worker.work("baseline", side, lambda: self.corpus.analysed.prepare(side))
        return side

    def _group(self, group: ChangeGroup, limit: int, verdicts: GivenVerdicts) -> Json:
        def described(change: Change) -> Json:
            sample = self._sample(change.line, change.start, change.source)
            shown = ShownChange(
                group.rule, sample["sentence"], change.start, change.end, change.old, change.new
            )
            return change.as_json(judged=True) | sample | {"verdict": verdicts.on(shown)}

        rule = self._project.usable().rules.get(group.rule)
        return group.as_json(0, judged=True) | {
            "place": self._project.origin(rule.origin if rule else group.origin),
            "distinct": len(group.changes),
            "changes": [described(change) for change in group.commonest(limit)],
        }

    def search(self, pattern: str, untouched: bool, limit: int, level: str) -> Json:
        """List the first `limit` matches of a pattern, or the first lines if it is blank."""
        lines, limit = self.corpus.lines, min(limit, MAX_LISTED)
        if not pattern.strip():
            hits = [self._sample(line.number, 0, "", line.text) for line in lines[:limit]]
            found = {"count": len(lines), "hits": hits, "has_more": limit < MAX_LISTED}
            return found | {"done": True}
        draft, key = self._project.usable().draft, (pattern, level if untouched else None)

        def steps() -> Iterator[_Matches]:
            matches = _Matches()
            try:
                for matches.lines, new in self.corpus.analysed.search(draft, *key, untouched):
                    matches.count += len(new)
                    matches.hits += new[: MAX_LISTED - len(matches.hits)]
                    yield matches
            except RuleError as error:
                raise PretransError("\n".join(p.message for p in error.problems)) from None

        work = self._worker.work("search", key, steps)
        matches: _Matches = work.result or _Matches()
        return self._progress(work, matches.lines) | {
            "count": matches.count,
            "has_more": limit < MAX_LISTED,
            "hits": [self._sample(h.line, h.start, h.text, h.source) for h in matches.hits[:limit]],
        }

    def coverage(self, level: str, view: str) -> Json:
        """List the "untranslated" words, the "contradicted" rows, or the use of the "rules"."""
        draft = self._project.usable().draft
        level = draft.level(level)
        work = self._worker.work(
            "coverage", level, lambda: self.corpus.analysed.coverage(draft, level)
        )
        # Each row that the user writes starts the count again. Until that has caught up, the last
        # count is shown without the rows dealt with, so that the list holds still.
        found, fullest = work.result or Coverage(draft.pack, level), self._fullest
        if fullest is None or fullest.level != level or found.lines >= fullest.lines:
            self._fullest = fullest = found
        rows = {"untranslated": self._words, "contradicted": self._rows}.get(view, self._rules)
        rewritten = sum(use.characters for use in fullest.levels.values())
        return self._progress(work, found.lines) | {
            "translated": rewritten / (fullest.characters or 1),
            "rows": rows(fullest),
        }

    def _words(self, coverage: Coverage) -> list[Json]:
        lexicons = self._project.usable().pack.lexicons.values()
        return [
            {"term": word.text, "count": word.times, "sample": self._occurrence(word.sample)}
            for word in coverage.untranslated(COVERAGE_ROWS)
            if not any(fold(word.text) in lexicon.rows for lexicon in lexicons)
        ]

    def _rows(self, coverage: Coverage) -> list[Json]:
        lexicons, rows = self._project.usable().pack.lexicons, []
        for use in coverage.contradicted(COVERAGE_ROWS):
            senses = lexicons[use.lexicon].senses(use.term) if use.lexicon in lexicons else []
            if sense := next((s for s in senses if s.translation == use.translation), None):
                named = ("lexicon", "term", "translation", "judged", "agreed")
                rows.append(
                    {name: getattr(use, name) for name in named}
                    | {"origin": sense.origin, "count": use.uses}
                    | {"sample": self._occurrence(use.sample)}
                )
        return rows

    def _rules(self, coverage: Coverage) -> list[Json]:
        rules = self._project.usable().rules
        return [
            {
                "rule": name,
                "level": use.rule.level,
                "place": self._project.origin(rules[name].origin),
                "count": use.firings,
                "judged": use.judged,
                "agreed": use.agreed,
                "sample": self._occurrence(use.samples[0]) if use.samples else None,
            }
            for name, use in sorted(coverage.uses.items(), key=lambda item: -item[1].firings)
            if name in rules
        ]

    def _occurrence(self, occurrence: Occurrence) -> Json:
        return self._sample(occurrence.line, occurrence.start, occurrence.text)

    def _sample(self, number: int, start: int, words: str, text: str | None = None) -> Json:
        line = self.corpus.line(number, *((start, words) if text is None else (0, text)))
        end = start + len(words)
        return {
            "line": number,
            "sentence": line.text,
            "reference": line.reference,
            "start": start,
            "end": end,
            "left": line.text[max(start - CONTEXT, 0) : start],
            "source": words,
            "right": line.text[end : end + 2 * CONTEXT],
        }

    def _progress(self, work: BackgroundWork, lines: int) -> Json:
        return {
            "done": work.done,
            "error": work.error and self._project.shortened(work.error),
            "lines": lines,
            "total": len(self.corpus.lines),
            "seconds": time.monotonic() - work.started,
        }
