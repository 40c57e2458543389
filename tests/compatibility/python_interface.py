"""Lists the modules and the Python interface, and checks a line of such a list by using it.

A line reads `package.module:name(match, *, user, key=...)`, or has no brackets.
"""

import ast
import enum
import importlib.util
import inspect
import logging
import re
import textwrap
from functools import partialmethod, reduce
from typing import TypeVar

from tests.support.site import ROOT

PACKAGES = ("accounts", "config", "games")
# The same list as in docs/python-interface.md.
INTERFACE = re.compile(
    r"games\.(engine|models|services|selectors|errors)(\..+)?"
    r"|games\.(boards|bots)(\.protocol|\.arena)?"
    r"|accounts\.(models|services|selectors)"
    r"|config\.(settings(\..+)?|wsgi|celery|cli)"
)


def modules():
    for package in PACKAGES:
        for file in (ROOT / package).rglob("*.py"):
            yield ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def names():
    for module in map(importlib.import_module, filter(INTERFACE.fullmatch, modules())):
        defined = _defined_in(module)
        for name in filter(_is_public, {*defined, *getattr(module, "__all__", ())}):
            # Django's settings depend on the environment, and have a list of their own.
            if module.__name__.startswith("config.settings") and name.isupper():
                continue
            value = getattr(module, name)
            if not isinstance(value, TypeVar | logging.Logger):
                yield from _lines(f"{module.__name__}:{name}", value, with_members=name in defined)


def _defined_in(module):
    found = set()
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            found.add(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            found |= {it.id for it in _assigned_in(node) if isinstance(it, ast.Name)}
    return found & set(vars(module))


def _assigned_in(tree):
    return (node for node in ast.walk(tree) if isinstance(getattr(node, "ctx", None), ast.Store))


def _is_public(name):
    return not name.startswith("_")


def _is_own(value):
    return str(getattr(value, "__module__", "")).partition(".")[0] in PACKAGES


def _lines(name, value, *, with_members=True):
    yield name + _arguments(value)
    if with_members and inspect.isclass(value) and _is_own(value):
        for member in _members(value):
            inner = getattr(value, member, None)
            is_nested = getattr(inner, "__qualname__", "").startswith(f"{value.__qualname__}.")
            yield from _lines(f"{name}.{member}", inner, with_members=is_nested)


def _members(cls):
    """Its methods, fields and the attributes that its methods set, without a library's own."""
    found = set(cls.__members__) if issubclass(cls, enum.Enum) else set()
    for base in filter(_is_own, cls.__mro__):
        found |= {name for name, it in vars(base).items() if not isinstance(it, partialmethod)}
        found |= set(inspect.get_annotations(base))
        for method in filter(inspect.isfunction, vars(base).values()):
            found |= _set_on_self(inspect.unwrap(method))
    return set(filter(_is_public, found))


def _set_on_self(method):
    if not method.__code__.co_filename.startswith(str(ROOT)):
        return set()  # It is generated, as a dataclass's `__init__` is.
    assigned = _assigned_in(ast.parse(textwrap.dedent(inspect.getsource(method))))
    attributes = (node for node in assigned if isinstance(node, ast.Attribute))
    return {node.attr for node in attributes if ast.unparse(node.value) == "self"}


def _arguments(value):
    is_function = inspect.isroutine(value) or hasattr(value, "__wrapped__")
    is_class = inspect.isclass(value) and not issubclass(value, enum.Enum)
    if not (_is_own(value) and callable(value) and (is_function or is_class)):
        return ""
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:  # Its constructor is built in, as an exception's is.
        return ""
    bare = [
        it.replace(annotation=it.empty, default=it.empty if it.default is it.empty else ...)
        for it in parameters
    ]
    text = str(inspect.Signature(bare)).replace("=Ellipsis", "=...")
    return "" if text == "(*args, **kwargs)" else text


def broken(lines):
    """Those of the lines that no longer hold, each with the reason."""
    return [f"{line}: {fault}" for line in lines if (fault := _fault(line))]


def _fault(line):
    module, path, arguments = re.fullmatch(r"([\w.]+):?([\w.]*)(.*)", line).groups()
    try:
        if module.endswith(".__main__"):  # Importing it would run it.
            return None if importlib.util.find_spec(module) else "gone"
        found = importlib.import_module(module)
        if not path:
            return None
        *owners, name = path.split(".")
        owner = reduce(getattr, owners, found)
        if owners and not arguments and (name in dir(owner) or name in _members(owner)):
            return None
        value = getattr(owner, name)
    except (ImportError, AttributeError) as error:
        return f"gone ({error})"
    return _refused_call(value, arguments) if arguments else None


def _refused_call(function, arguments):
    """Tries the longest calls that the old arguments allowed, and the shortest."""
    old = ast.parse(f"def old{arguments}: ...").body[0].args
    unnamed, either, named = (
        [it.arg for it in group] for group in (old.posonlyargs, old.args, old.kwonlyargs)
    )
    in_order = unnamed + either
    required = in_order[: len(in_order) - len(old.defaults)]
    required_named = [it for it, default in zip(named, old.kw_defaults, strict=True) if not default]
    more, more_named = ["more"] * bool(old.vararg), ["any_other"] * bool(old.kwarg)
    try:
        now = inspect.signature(function)
        now.bind(*required, **dict.fromkeys(required_named))
        now.bind(*unnamed, **dict.fromkeys(either + named + more_named))
        given = now.bind(*in_order, *more, **dict.fromkeys(named)).arguments
    except TypeError as error:
        return str(error)
    moved = [name for name in either if name in now.parameters and given.get(name) != name]
    return f"{', '.join(moved)} changed places" if moved else None
