"""Run the benchmarks, each in a process of its own so that none inherits another's memory or threads."""

import ast
import subprocess
import sys
from pathlib import Path


def benchmarks() -> list[str]:
    """The modules here that have a `main`. They are parsed, not imported, so that listing them costs nothing."""
    return [
        path.stem
        for path in sorted(Path(__file__).parent.glob("[!_]*.py"))
        if any(isinstance(node, ast.FunctionDef) and node.name == "main" for node in ast.parse(path.read_bytes()).body)
    ]


def main() -> None:
    known = benchmarks()
    chosen = sys.argv[1:] or known
    if unknown := [name for name in chosen if name not in known]:
        sys.exit(f"There is no benchmark called {', '.join(unknown)}. Choose from: {', '.join(known)}.")
    failed = []
    for name in chosen:
        print(f"\n== {name} ==", flush=True)
        if subprocess.run([sys.executable, "-m", f"bench.{name}"], check=False).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"\nFailed or missed a target: {', '.join(failed)}")


if __name__ == "__main__":
    main()
