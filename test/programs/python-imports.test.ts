import { expect, it } from "vitest";
import { missingPythonImport } from "../../lib/programs/python-imports.js";
import { readProgram } from "../../lib/programs/read.js";
import { pythonProgram } from "../sandbox/python/support.js";

it.each([
  ["import numpy", "numpy"],
  ["import sys, numpy.linalg as la  # fast\n", "numpy"],
  ["import sys; import pandas; x = 1\n", "pandas"],
  [
    '#!/usr/bin/env python3\n"""Mine.\nimport scipy\n"""\n\nfrom __future__ import annotations\nimport torch\n',
    "torch",
  ],
  ["from typing import (\n  List,  # (old)\n  Dict,\n)\nfrom sortedcontainers import SortedList\n", "sortedcontainers"],
  ["from turtle import *\n", "turtle"],
  [{ "main.py": "import json\nimport helper\n", "helper.py": "import networkx\n" }, "networkx"],
  ["import sys\nsys.setrecursionlimit(10**6)\ninput = sys.stdin.readline\nimport numpy\n", "numpy"],
  ["def show(path):\n    print(path, '#')\n\nDIRS = [\n  1,\n]\nimport numpy\n", "numpy"],
  [
    {
      "main.py": "import a\nimport b\n",
      "a.py": "def f(): pass\nif __name__ == '__main__':\n    print(f())\n",
      "b.py": "N = 1\nimport scipy\n",
    },
    "scipy",
  ],
])("finds the missing module in %j", (source, name) => {
  expect(missingPythonImport(pythonProgram(source))).toBe(name);
});

it.each([
  "import os.path, collections.abc as abc\nfrom json import loads as numpy\n",
  "try:\n    import numpy\nexcept ImportError:\n    pass\n",
  "import typing\nif typing.TYPE_CHECKING:\n    import numpy\n",
  "def plot():\n    import matplotlib\n",
  "import sys\nsys.exit()\nimport numpy\n",
  "import sys; sys.exit(); import numpy\n",
  "# import numpy\n'''\nimport numpy\n'''\n",
  '"""a \\""" b\nimport numpy\n"""\n',
  'text = """\nimport numpy\n"""\n',
  "import größe\n",
  "def play():\n    while True: print(input())\nplay()\nimport matplotlib\n",
  "import sys\nsys.modules['numpy'] = sys\nimport numpy\n",
  `${"#".repeat(65_527)}\nimport json\n`,
  { "main.py": "import grid.cells\n", "grid/cells.py": "" },
  { "main.py": "import a\n", "a.py": "import main\n" },
  { "main.py": "import time\n", "time.py": "import numpy\n" },
  { "main.py": "import setup, six\n", "setup.py": "import sys\nsys.path.append('lib')\n", "lib/six.py": "" },
])("refuses nothing that could run: case %#", (source) => {
  expect(missingPythonImport(pythonProgram(source))).toBeUndefined();
});

it("refuses the program as it is read, and names the module", () => {
  const { program, problems } = readProgram("mine.py", Buffer.from("import numpy as np\r\n"));
  expect(program).toBeUndefined();
  expect(problems).toMatchObject([{ code: "bad-program", message: expect.stringContaining('imports "numpy"') }]);
});
