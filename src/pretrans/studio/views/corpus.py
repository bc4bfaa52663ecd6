"""The lists about the corpus: changes, matches and coverage, as far as each has been worked out."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pretrans.analysers.normalise import fold
from pretrans.compiler.problems import RuleError
from pretrans.errors import PretransError
from pretrans.studio.corpus import OpenCorpus
from pretrans.studio.project import Json, Project
from pretrans.studio.views.changes import ChangesView
from pretrans.studio.views.lists import MAX_LISTED, progress, sample
from pretrans.studio.worker import BackgroundWorker
from pretrans.workbench.corpus.coverage import Coverage, Occurrence
from pretrans.workbench.corpus.search import SearchHit

COVERAGE_ROWS = 200


@dataclass
class _Matches:
    lines: int = 0
    count: int = 0
    hits: list[SearchHit] = field(default_factory=list)


class CorpusViews:
    """Each list's method starts its work if need be, and describes what has been found so far."""

    WORKS = ("baseline", "changes", "places", "search", "coverage")

    def __init__(self, project: Project, corpus: OpenCorpus, worker: BackgroundWorker) -> None:
        self._project, self.corpus, self._worker = project, corpus, worker
        self._behaviour: object = None
        self.changes = ChangesView(project, corpus, worker)
        self._fullest: Coverage | None = None

    def drop_stale_work(self) -> None:
        """Give up whatever was being worked out for rules that have since changed."""
        if (behaviour := self._project.usable().behaviour) != self._behaviour:
            self._worker.drop("changes", "places", "search", "coverage")
        self._behaviour = behaviour

    def search(self, pattern: str, untouched: bool, limit: int, level: str) -> Json:
        """List the first `limit` matches of a pattern, or the first lines if it is blank."""
        lines, limit = self.corpus.lines, min(limit, MAX_LISTED)
        if not pattern.strip():
            hits = [sample(line, 0, 0) for line in lines[:limit]]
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
        return progress(self._project, self.corpus, work, matches.lines) | {
            "count": matches.count,
            "has_more": limit < MAX_LISTED,
            "hits": [self._occurrence(hit) for hit in matches.hits[:limit]],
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
        return progress(self._project, self.corpus, work, found.lines) | {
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

    def _occurrence(self, found: Occurrence | SearchHit) -> Json:
        return sample(self.corpus.line(found.line, 0, found.source), found.start, found.end)
