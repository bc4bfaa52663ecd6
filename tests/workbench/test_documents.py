"""The tutorial and the recipes, done as they are written."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"(?:<!-- (\w+) (\S+) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)


def follow(bench, page):
    """Makes each edit and runs each command, whose output must be what the page shows."""
    commands = 0
    for action, name, language, text in BLOCK.findall(bench.read(ROOT / "docs" / page)):
        if action == "write":
            bench.write(name, text)
        elif action == "append":
            bench.write(name, bench.read(name) + text)
        elif action == "edit":
            old, new = ("".join(re.findall(rf"(?m)^\{sign}(.*\n)", text)) for sign in "-+")
            bench.edit(name, old, new)
        elif action == "pack":
            bench.write(f"{name}/pack.rules", text)
            bench.run("test", pack=name)
        elif language == "console":
            for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n|\n)*)", text):
                echo, _, command = command.rpartition(" | ")
                arguments = shlex.split(
                    command.replace(" docs/", f" {shlex.quote(str(ROOT))}/docs/")
                )
                piped = " ".join(shlex.split(echo)[1:])
                output = bench.run(*arguments[1:], input=piped, pack=None, status=None)
                pattern = ".*".join(map(re.escape, shown.split("…")))
                assert re.fullmatch(pattern, output, re.DOTALL), f"{command}\n{output}"
                commands += 1
    return commands


def test_the_tutorial(bench):
    assert follow(bench, "tutorial.md") == 19
    bench.run("check", "--strict", pack="clock")
    bench.run("check", "--strict", pack="phrases")
    bench.run("test", pack="phrases")


def test_the_recipes(bench):
    assert follow(bench, "recipes.md") >= 1
    pack = str(ROOT / "docs/recipes/english-dates")
    bench.run("check", "--strict", pack=pack)
    bench.run("test", pack=pack)
