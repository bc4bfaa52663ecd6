"""From an assembled grammar to a program, with every mistake found on the way."""

from pretrans.analysers.normalise import fold
from pretrans.compiler import syntax
from pretrans.compiler.assemble import Grammar
from pretrans.compiler.atoms import ANY, BUILT_IN_CLASSES, Atoms
from pretrans.compiler.expressions import captured, compile_expression
from pretrans.compiler.nfa import Builder
from pretrans.compiler.problems import Place, Problem, RuleError, collecting, mistake
from pretrans.program import model
from pretrans.program.model import TEST, Code, Fragment, Program

MAX_PACK_NODES = 200_000
MAX_TWO_SIDED = 4  # `unless` contexts with both sides, in one rule; each doubles its size


def compile_grammar(grammar: Grammar) -> Program:
    """Raises RuleError, with the grammar's own problems and those found here."""
    if grammar.problems:  # a statement that was not read would make its name look unknown
        raise RuleError([*grammar.problems, *_other_problems(grammar)])
    return _Compiler(grammar).compile()


def _other_problems(grammar: Grammar) -> list[Problem]:
    """The mistakes that do not follow from a statement that could not be read."""
    try:
        _Compiler(grammar).compile()
    except RuleError as error:
        return [
            problem
            for problem in error.problems
            if not any(f"'{name}'" in problem.message.split(".")[0] for name in grammar.unread)
        ]
    return []


class _Compiler:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar, self._atoms = grammar, Atoms(grammar)
        self._problems: list[Problem] = []
        self._spent = 0

    def compile(self) -> Program:
        grammar = self._grammar
        tables = {name: self._table(layers) for name, layers in grammar.tables.items()}
        passes = []
        for pass_ in grammar.passes:
            builder, rules = Builder(grammar, self._atoms, self._problems), []
            for rule in pass_.rules:
                with collecting(self._problems):
                    rules.append(self._rule(rule, pass_.level, builder))
                self._spend(builder, rule.name.place)
            self._spent += len(builder.nodes)
            passes.append(model.Pass(pass_.name, pass_.level, builder.nodes, rules))
        atoms, tests = list(self._atoms.atoms), list(self._atoms.tests)
        self._check_definitions()  # those that no rule uses add nothing to the program
        if self._problems:
            raise RuleError(self._problems)
        lexicons = {name: [files for _, files in each] for name, each in grammar.lexicons.items()}
        return Program(
            grammar.name,
            grammar.analyser,
            grammar.dictionaries,
            atoms,
            tests,
            tables,
            lexicons,
            passes,
            grammar.titles,
            grammar.files,
        )

    def _spend(self, builder: Builder, place: Place) -> None:
        if self._spent + len(builder.nodes) > MAX_PACK_NODES:
            message = f"written out in full, the pack has more than {MAX_PACK_NODES:,} steps."
            raise RuleError([*self._problems, Problem(place, message)])

    def _check_definitions(self) -> None:
        marks = [rule.mark for rule in self._grammar.rules if rule.mark]
        for name in [*marks, *(shape.name for shape in self._grammar.shapes.values())]:
            if name.text in (*BUILT_IN_CLASSES, ANY):
                self._problems.append(Problem(name.place, f"'{name.text}' is a built-in class."))
        for shape in self._grammar.shapes.values():
            name, builder = shape.name, Builder(self._grammar, self._atoms, self._problems)
            with collecting(self._problems):
                if name.text in self._atoms.marks:
                    raise mistake(name.place, f"'{name.text}' is also the name of a mark.")
                builder.fragment(syntax.Reference(name), name.place, consumes=False)
            self._spend(builder, name.place)
            self._spent += len(builder.nodes)

    def _table(self, layers: list[syntax.Table]) -> dict[str, Code]:
        rows: dict[str, Code] = {}
        for table in layers:
            own: dict[str, Code] = {}
            for key, value in table.rows:
                code = [value.kind, value.name.text]
                if not fold(key.text):
                    self._problems.append(Problem(key.place, "a row needs a key."))
                elif own.setdefault(fold(key.text), code) != code:
                    message = f"'{key.text}' already has another value in this table."
                    self._problems.append(Problem(key.place, message))
            rows |= own
        return rows

    def _rule(self, rule: syntax.Rule, level: str, builder: Builder) -> model.Rule:
        place, names = rule.name.place, captured(rule.body)
        contexts, output, requirements = [], None, []
        with collecting(self._problems):
            _check_shape(rule, level)
        for context in rule.contexts:
            with collecting(self._problems):
                left, right = (
                    _context(side, context.written.place, builder) if side else None
                    for side in (context.left, context.right)
                )
                contexts.append(model.Context(context.negated, left, right, context.written.text))
            self._spend(builder, place)
        with collecting(self._problems):
            output = compile_expression(rule.output, names, self._atoms) if rule.output else None
            requirements = [compile_expression(r, names, self._atoms) for r in rule.requirements]
        two_sided = sum(bool(c.negated and c.left and c.right) for c in contexts)
        if two_sided > MAX_TWO_SIDED:
            raise mistake(place, f"a rule may have {MAX_TWO_SIDED} `unless` lines with two sides.")
        return model.Rule(
            rule.name.text,
            rule.verb,
            level,
            str(place),
            rule.mark.text if rule.mark else None,
            [builder.fragment(rule.body, place, consumes=True) for _ in range(2**two_sided)],
            contexts,
            requirements,
            output,
            [
                model.Example(e.text, e.span, e.output, e.never, e.todo, str(e.place))
                for e in rule.examples
            ],
        )


def _check_shape(rule: syntax.Rule, level: str) -> None:
    place = rule.name.place
    if rule.verb == "rule" and rule.output is None:
        raise mistake(place, 'this rule has no output. Add -> "text", or use keep to protect.')
    if rule.verb == "rule" and level == "C0":
        raise mistake(place, "C0 only segments. Put rewrites under level C1 or above.")
    if rule.output and rule.verb not in ("rule", "split"):
        raise mistake(rule.output.name.place, f"'{rule.verb}' leaves the text as it is: no output.")
    if rule.mark and rule.verb not in ("mark", "join", "keep whole"):
        raise mistake(rule.mark.place, "only mark, join and keep whole make a token to name.")


def _context(side: syntax.Sequence, place: Place, builder: Builder) -> Fragment:
    fragment = builder.fragment(side, place, consumes=False)
    seen, stack = set(), [fragment.entry]
    while stack:
        if (node := stack.pop()) not in seen and builder.nodes[node][0] != TEST:
            seen.add(node)
            stack += builder.nodes[node][2]
    if fragment.exit in seen:
        raise mistake(place, "all of one side of this context is optional, so it tests nothing.")
    return fragment
