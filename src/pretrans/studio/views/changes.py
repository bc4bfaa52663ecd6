"""What an edit changes on the corpus, as far as that has been worked out."""

from collections.abc import Iterator, Mapping, Sequence

from pretrans.studio.corpus import OpenCorpus
from pretrans.studio.edits.verdicts import GivenVerdicts, ShownChange
from pretrans.studio.project import Json, Project
from pretrans.studio.version import PackVersion
from pretrans.studio.views.lists import MAX_LISTED, progress, sample
from pretrans.studio.worker import BackgroundWorker
from pretrans.workbench.corpus.changes import Change, ChangeGroup, CorpusDiff, DiffSide
from pretrans.workbench.corpus.differ import Differ

MAX_PLACES = 100  # listed for one change
SCAN_STEP, COMPARE_STEP = 20_000, 25  # lines between two yields


class ChangesView:
    """Call it to start the comparison if need be, and to describe what it has found so far."""

    def __init__(self, project: Project, corpus: OpenCorpus, worker: BackgroundWorker) -> None:
        self._project, self._corpus, self._worker = project, corpus, worker
        self._old: tuple[object, DiffSide] | None = None
        if project.saved.works:
            self._old_side(project.saved, project.saved.draft.level())

    def __call__(
        self,
        level: str,
        baseline: str,
        limit: int,
        limits: Mapping[str, int],
        unfolded: Sequence[str] | None = None,
    ) -> Json:
        """Compare the pack with its "saved" files, with itself when "opened", or with its "base".

        `limit` changes are listed under each rule, except for the rules in `limits`. `unfolded` is
        the rule, source, old and new output of the change whose places are wanted.
        """
        project, version = self._project, self._project.usable()
        other = project.base() if baseline == "base" else None
        other = other or (project.opened if baseline == "opened" else project.saved)
        if not other.works:
            return {"error": "The files to compare with have an error.", "done": True}
        level = version.draft.level(level)
        old, new = self._old_side(other, level), DiffSide("", version.pack, level)
        if (other.behaviour, old.level) == (version.behaviour, level):
            self._worker.drop("changes", "places")
            return {"identical": True, "done": True, "groups": []}
        compare = self._corpus.analysed.changes
        work = self._worker.work("changes", (old, level), lambda: compare(old, new))
        found: CorpusDiff = work.result or CorpusDiff("", "")
        verdicts, kinds = GivenVerdicts(project, level), found.by_kind
        view = progress(project, self._corpus, work, found.lines) | {
            "changed": found.changed,
            **{kind: counts.count for kind, counts in kinds.items()},
            **{
                name: sum(getattr(counts, name) for counts in kinds.values())
                for name in ("better", "worse", "new_judged", "new_agreed")
            },
            "groups": [
                self._group(group, min(limits.get(group.rule, limit), MAX_LISTED), verdicts)
                for group in found.groups
            ],
        }
        if unfolded:
            key = (old, level, *unfolded)
            places = self._worker.work("places", key, lambda: self._places(old, new, unfolded))
            doubtful_first = sorted(places.result or (), key=lambda c: c.better - c.worse)
            view["places"] = [self._change(unfolded[0], c, verdicts) for c in doubtful_first]
            view["done"] = work.done and places.done
        return view

    def _old_side(self, old: PackVersion, level: str) -> DiffSide:
        """Return the side to compare with, whose outputs the worker remembers when it has time."""
        level = level if level in old.pack.levels else old.pack.levels[-1]
        if self._old is None or self._old[0] != (old.behaviour, level):
            self._old = (old.behaviour, level), DiffSide("", old.pack, level)
        side = self._old[1]
        self._worker.work("baseline", side, lambda: self._corpus.analysed.prepare(side))
        return side

    def _places(self, old: DiffSide, new: DiffSide, key: Sequence[str]) -> Iterator[list[Change]]:
        """Yield the growing list of the lines that have one change. A comparison keeps only one."""
        differ, lines, places = Differ(old, new), self._corpus.lines, list[Change]()
        for start in range(0, len(lines), SCAN_STEP):
            likely = [line for line in lines[start : start + SCAN_STEP] if key[1] in line.text]
            for count, line in enumerate(likely, 1):
                for cause, change in differ([line]).changes:
                    if [cause.rule, change.source, change.old, change.new] == list(key):
                        places.append(change)
                if len(places) >= MAX_PLACES or not count % COMPARE_STEP:
                    yield places
                if len(places) >= MAX_PLACES:
                    return
            yield places

    def _group(self, group: ChangeGroup, limit: int, verdicts: GivenVerdicts) -> Json:
        rule = self._project.usable().rules.get(group.rule)
        return group.as_json(0, judged=True) | {
            "place": self._project.origin(rule.origin if rule else group.origin),
            "distinct": len(group.changes),
            "changes": [self._change(group.rule, c, verdicts) for c in group.commonest(limit)],
        }

    def _change(self, rule: str, change: Change, verdicts: GivenVerdicts) -> Json:
        start, end = change.start, change.end
        line = self._corpus.line(change.line, start, change.source)
        verdict = verdicts.on(ShownChange(rule, line.text, start, end, change.old, change.new))
        return change.as_json(judged=True) | sample(line, start, end) | {"verdict": verdict}
