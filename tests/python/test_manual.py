import inspect
import re
from pathlib import Path

import gnomon

ROOT = Path(__file__).parents[2]


def test_the_manuals_examples_print_what_it_says(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(), re.DOTALL)
    names = {}
    for example in examples:
        exec(example, names)
    said = [text for example in examples for text in re.findall(r"^print\(.*\)  # (.*)$", example, re.MULTILINE)]
    assert len(said) > 4
    assert capsys.readouterr().out.splitlines() == said


def test_all_that_is_public_has_a_docstring():
    for name in set(gnomon.__all__) - {"__version__"}:
        item = getattr(gnomon, name)
        members = [each for key, each in vars(item).items() if not key.startswith("_")] if inspect.isclass(item) else []
        assert all(each.__doc__ for each in [item, *members]), name
