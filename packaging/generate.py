"""Make generated files again: python packaging/generate.py NAME [ARGUMENTS]"""

import runpy
import sys
from pkgutil import iter_modules

import generators

if __name__ == "__main__":
    names = [module.name for module in iter_modules(generators.__path__)]
    name = sys.argv.pop(1) if sys.argv[1:] else ""
    if name not in names:
        raise SystemExit(f"Name one of these: {', '.join(names)}")
    runpy.run_module(f"generators.{name}", run_name="__main__")
