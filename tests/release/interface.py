"""What others can rely on, described as JSON: commands, routes and public names."""

import ast
import dataclasses
import inspect
import pkgutil
from importlib import import_module
from logging import Logger
from types import UnionType
from typing import Annotated, Literal, TypeVar, Union, get_args, get_origin

from cogs.ui.routes import ROUTES

PACKAGES = ("bot", "cogs", "rules")
_GROUPS = (1, 2)
_WORDING = ("description", "name_localizations", "description_localizations")


def commands(bot):
    """Each command by its full name, with who may use it and its options in order."""

    def option(given):
        choices = {"choices": [each["value"] for each in given["choices"]]} if given.get("choices") else {}
        return {key: value for key, value in given.items() if key not in _WORDING} | choices

    def leaves(given, path):
        parts, path = given.get("options", []), f"{path} {given['name']}".strip()
        if parts and parts[0]["type"] in _GROUPS:
            for part in parts:
                yield from leaves(part, path)
        else:
            yield path, [*map(option, parts)]

    return {
        path: {
            "permissions": top["default_member_permissions"],
            "contexts": top["contexts"],
            "options": options,
        }
        for top in (each.to_dict(bot.tree) for each in bot.tree.get_commands())
        for path, options in leaves(top, "")
    }


def routes():
    """Each route's arguments, in the order of a component's id. The bot must have started."""

    def argument(given):
        choices = {"choices": [*get_args(given.annotation)]} if get_args(given.annotation) else {}
        kind = "number" if given.annotation is int else "text"
        return {"name": given.name, "type": kind, "required": given.default is given.empty} | choices

    return {
        name: [*map(argument, [*inspect.signature(handler).parameters.values()][1:])]
        for name, handler in sorted(ROUTES.items())
    }


def _ours(value):
    return (getattr(value, "__module__", None) or "").partition(".")[0] in PACKAGES


def _parameter(given):
    plain = type(given.default) in (type(None), bool, int, float, str)
    variable = given.kind in (given.VAR_POSITIONAL, given.VAR_KEYWORD)
    required = given.default is given.empty and not variable
    default = {"default": given.default} if plain else {}
    return {"name": given.name, "kind": given.kind.name.lower(), "required": required} | default


def _types(annotation):
    """Name the types that an annotation allows. Modules are left out, since a class may move."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _types(parts[0])
    if origin is Literal:
        return sorted({type(part).__name__ for part in parts})
    if origin in (Union, UnionType):
        return sorted({name for part in parts for name in _types(part)})
    if origin:
        return [f"{origin.__name__}[{', '.join(' | '.join(_types(part)) for part in parts)}]"]
    if isinstance(annotation, list):
        return [f"[{', '.join(' | '.join(_types(part)) for part in annotation)}]"]
    name = getattr(annotation, "__forward_arg__", None) or getattr(annotation, "__name__", str(annotation))
    return sorted(name.replace("NoneType", "None").split(" | "))


def describe(value):
    """Say how a value is called, if it is a function or a class with a constructor of ours."""
    if inspect.isclass(value) and _ours(value):
        bases = [base.__name__ for base in value.__mro__[1:-1] if not base.__name__.startswith("_")]
        errors = {"caught_as": bases} if issubclass(value, Exception) else {}
        built = dataclasses.is_dataclass(value) or (_ours(value.__init__) and not hasattr(value, "metadata"))
        parameters = inspect.signature(value).parameters.values() if built else None
        return errors | ({"parameters": [*map(_parameter, parameters)]} if built else {})
    if inspect.isroutine(value) and _ours(value):
        signature = inspect.signature(value)
        return {
            "parameters": [*map(_parameter, signature.parameters.values())],
            "awaited": inspect.iscoroutinefunction(value),
            "returns": _types(signature.return_annotation),
        }
    return {}


def members(kind):
    """A class's public methods, properties, constants and fields, with those of its bases that are ours."""
    bases = filter(_ours, kind.__mro__)
    names = {name for base in bases for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def find(name):
    """Import `module`, `module:name` or `module:Class.member` as a user would. A bare field gives None."""
    module, _, path = name.partition(":")
    value, (outer, _, member) = import_module(module), path.partition(".")
    value = getattr(value, outer) if outer else value
    if member and not hasattr(value, member) and member in members(value):
        return None
    return getattr(value, member) if member else value


def _defined(module):
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
            targets = (each.id for each in names if isinstance(each.ctx, ast.Store))
            yield from (name for name in targets if hasattr(module, name))


def _public(module):
    yield module.__name__
    for name in _defined(module):
        value = getattr(module, name)
        if not name.startswith("_") and not isinstance(value, TypeVar | Logger):
            yield f"{module.__name__}:{name}"
            if inspect.isclass(value) and _ours(value):
                yield from (f"{module.__name__}:{name}.{member}" for member in members(value))


def names():
    """Every public module, and every public name that one defines."""
    inner = (each.name for top in PACKAGES for each in pkgutil.walk_packages(find(top).__path__, f"{top}."))
    modules = sorted(name for name in (*PACKAGES, *inner) if "._" not in name)
    return {name: describe(find(name)) for module in modules for name in _public(find(module))}
