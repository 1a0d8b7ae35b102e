"""One writer a learning platform. Each module has `SUFFIX` and `write(title, pools)`."""

from pkgutil import iter_modules

NAMES = [module.name for module in iter_modules(__path__) if module.name[0] != "_"]
