"""Makes every small mechanical change to a program, one at a time."""

import ast

_OPERATORS = [
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq),
    (ast.Add, ast.Sub, ast.Mult),
    (ast.Mod, ast.FloorDiv),
    (ast.And, ast.Or),
    (ast.Is, ast.IsNot),
]
_NAMES = [
    ("min", "max"),
    ("all", "any"),
    ("sorted", "list"),
    ("low", "middle", "high"),
    ("mine", "theirs"),
    ("own", "other", "board"),
    ("count", "square"),
    ("used", "dice"),
    ("seat", "players"),
    ("turn", "index"),
]
_LETTERS = ("L", "C", "R", ".")


def mutants(source):
    """Each different program that one change leads to."""
    tree = ast.parse(source)
    seen = {ast.unparse(tree)}
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            for replacement in _replacements(value):
                setattr(parent, field, replacement)
                text = ast.unparse(tree)
                if text not in seen:
                    seen.add(text)
                    yield text
            setattr(parent, field, value)


def _replacements(value):
    if not isinstance(value, list):
        yield from _changes(value)
        return
    for place, node in enumerate(value):
        before, after = value[:place], value[place + 1 :]
        yield from ([*before, change, *after] for change in _changes(node))
        if isinstance(node, ast.stmt) and after:
            yield [*before, after[0], node, *after[1:]]


def _changes(node):
    for group in _OPERATORS:
        if isinstance(node, group):
            yield from (other() for other in group)
    match node:
        case ast.Constant(value=bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(value=int(number)):
            yield from (ast.Constant(other) for other in (number + 1, number - 1, 0))
        case ast.Constant(value=str(text)) if len(text) < 20:
            others = _LETTERS if text in _LETTERS else (text[1:], text + "x")
            yield from map(ast.Constant, others)
        case ast.Name(id=name, ctx=ast.Load()):
            yield from (ast.Name(o, ast.Load()) for group in _NAMES if name in group for o in group)
        case ast.BinOp(left=left, right=right):
            yield from (left, right, ast.BinOp(right, node.op, left))
        case ast.BoolOp(values=operands):
            yield from operands
        case ast.Compare():
            yield from (ast.Constant(True), ast.Constant(False))
        case ast.List(elts=items, ctx=ast.Load()):
            for place in range(len(items)):
                yield ast.List(items[:place] + items[place + 1 :], ast.Load())
                turned = items[:place] + items[place : place + 2][::-1] + items[place + 2 :]
                yield ast.List(turned, ast.Load())
        case ast.Break():
            yield from (ast.Continue(), ast.Pass())
        case ast.While(orelse=[]):
            yield ast.If(node.test, [n for n in node.body if not _breaks(n)], [])
        case ast.Assign() | ast.AugAssign() | ast.If() | ast.For() | ast.Expr(value=ast.Call()):
            yield ast.Pass()


def _breaks(statement):
    return any(isinstance(node, ast.Break) for node in ast.walk(statement))
