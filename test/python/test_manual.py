import re
from pathlib import Path


def test_the_manuals_examples_run(capsys):
    manual = Path("docs/guides/python.md").read_text(encoding="utf-8")
    for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(example, {})

    assert re.fullmatch(r"(dungeon-\S+ 1\.0\n){12}0\.0 .+\n", capsys.readouterr().out)
