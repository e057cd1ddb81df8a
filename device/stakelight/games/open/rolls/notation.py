"""Reads dice notation, such as `2d20kh1+5` or `6d10>=8`. docs/open.md describes it.

The dice libraries that we tried (d20, dice) each have a dialect of their own, and none takes real faces in the order
in which a table throws them. So this is a grammar for lark.
"""

import re
import unicodedata
from dataclasses import replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NoReturn

from stakelight.base.words import RuleError, counted, listed
from stakelight.games.open.rolls import formula as f
from stakelight.games.open.rolls.formula import Arithmetic, Condition, Formula, Group, Keep, LikeDice, Term

if TYPE_CHECKING:
    from lark import Lark

_GRAMMAR = r"""
start: sum [target]
target: (COMPARE | VERSUS) number
?sum: product | sum SIGN product -> arithmetic
?product: factor | product TIMES factor -> arithmetic
?factor: atom | SIGN atom -> signed
?atom: NUMBER -> constant | dice | "(" sum ")" -> bracket | "{" sum ("," sum)* "}" keep -> group
dice: DICE (keep | explode | reroll | success | failure)*
keep: KEEP [NUMBER]
explode: EXPLODE [condition]
reroll: REROLL [condition]
success: COMPARE number | SUCCESSES condition
failure: FAILURES condition
condition: COMPARE number | NUMBER
number: [SIGN] NUMBER

DICE.2: /([0-9]+ ?|n ?)?d ?([0-9]+|%|f)/i
KEEP: /k[hl]?|d[hl]|(?<=[0-9])d(?=[0-9])/i
EXPLODE: /!!?|e/i
REROLL: /r[ro]?/i
SUCCESSES: /cs/i
FAILURES: /f/i
VERSUS: /vs\.?|dc/i
COMPARE: /[<>]=?|==?/
SIGN: /[+-]/
TIMES: /[*\/]/
NUMBER: /[0-9]+/
%ignore " "
%ignore /\[[^\]]*\]/
"""
_TYPESET = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<="})
_EXPECTED = {
    "DICE": "dice such as 2d6",
    "NUMBER": "a number",
    "KEEP": "an option such as kh1",
    "TIMES": "one of + - * /",
    "RPAR": ")",
    "RBRACE": "}",
}
_SHOWN = 20
"""Characters repeated on each side of a mistake."""


class NotationError(RuleError):
    """Its message repeats the notation with a » before the mistake."""

    def __init__(self, text: str, place: int, reason: str) -> None:
        before, after = text[max(0, place - _SHOWN) : place], text[place : place + _SHOWN]
        shown = "".join(letter if letter.isprintable() else "?" for letter in f"{before}»{after}")
        cut = "..." * (place > _SHOWN), "..." * (len(text) > place + _SHOWN)
        super().__init__(f"{cut[0]}{shown}{cut[1]} at character {place + 1}: {reason}")
        self.place = place


def tidied(text: str) -> str:
    """The notation with plain signs and single spaces, as it is stored and as messages count its characters."""
    if len(text) <= f.MAX_LENGTH:
        text = " ".join(unicodedata.normalize("NFKC", text).translate(_TYPESET).split())
    if len(text) > f.MAX_LENGTH:
        raise RuleError(f"That is {len(text)} characters, and a roll has at most {f.MAX_LENGTH}. Shorten it.")
    return text


def any_number(text: str) -> bool:
    """Whether it has an N, as in `Nd10>=8`, which stands for as many dice as are thrown."""
    return bool(re.search(r"n ?d ?[0-9%f]", re.sub(r"\[[^\]]*\]", "", text), re.IGNORECASE))


@lru_cache(maxsize=256)
def parse(text: str, n: int | None = None) -> Formula:
    """`n` is the number of dice that an N stands for. Raises RuleError."""
    from lark import UnexpectedInput

    text = tidied(text)
    if not text:
        raise RuleError("The roll is empty. Write it like d20+5.")
    depth = 0
    for place, letter in enumerate(text):
        depth += (letter in "({") - (letter in ")}")
        if depth > f.MAX_NESTING:
            raise NotationError(text, place, f"brackets go at most {f.MAX_NESTING} deep. Use fewer.")
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        place = len(text) if token is not None and token.type == "$END" else error.pos_in_stream or 0
        raise NotationError(text, place, _expected(text[:place])) from None
    return _Reader(text, n).formula(tree)


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", propagate_positions=True)


def _expected(sound: str) -> str:
    """What could follow the part that could be read."""
    parser: Any = _parser().parse_interactive(sound)
    parser.exhaust_lexer()
    accepted = parser.accepts()
    choices = [words for name, words in _EXPECTED.items() if name in accepted] or ["a number, or a test such as >=8"]
    return f"expected {listed(choices + ['the end'] * ('$END' in accepted), 'or')}."


class _Reader:
    """Turns lark's tree into a formula, and refuses what is well spelt and makes no sense."""

    def __init__(self, text: str, n: int | None) -> None:
        self._text, self._n = text, n
        self._dice = 0
        self._has_n = False

    def formula(self, tree: Any) -> Formula:
        root, target = tree.children
        if target is None:
            target = self._trailing_target(root)
        term = self._term(root)
        if not self._dice:
            self._refuse(root, "the roll has no dice. Write it like d20+5.")
        if _reach(term) > f.MAX_TOTAL:
            self._refuse(root, "its total could pass a million million. Use smaller numbers.")
        return Formula(term, target and self._condition(target))

    def _trailing_target(self, root: Any) -> Any:
        """In `d20+d4>=15` and `5+d20>=15` the test is of the total, although it follows dice. Takes it from them."""
        *others, last = sorted(root.find_data("dice"), key=lambda dice: dice.meta.start_pos) or [root]
        test = last.children[-1]
        if last is root or getattr(test, "data", "") != "success" or test.meta.end_pos != root.meta.end_pos:
            return None
        added = any(not any(dice.find_data("success")) for dice in others)
        lone = not others and re.match("1? ?d", last.children[0], re.IGNORECASE)
        return last.children.pop() if test.children[0].type == "COMPARE" and (added or lone) else None

    def _term(self, node: Any) -> Term:
        match node.data, node.children:
            case "constant", [number]:
                return int(number)
            case "bracket", [inner]:
                return self._term(inner)
            case "signed", [sign, inner]:
                return Arithmetic(str(sign), 0, self._term(inner))
            case "arithmetic", [left, sign, right]:
                first, second = self._term(left), self._term(right)
                if sign == "/" and not (isinstance(second, int) and second):
                    self._refuse(right, "divide only by a whole number above 0.")
                return Arithmetic(str(sign), first, second)
            case "group", [*members, keep]:
                return Group(tuple(map(self._term, members)), self._keep(keep, len(members)))
        token, *options = node.children
        dice = self._bare(token)
        seen: set[str] = set()
        for option in options:
            if option.data in seen:
                self._refuse(option, "these dice have an option of that kind already. Give it once.")
            seen.add(option.data)
            dice = self._with(dice, option, any_number(token))
        for option in options:
            self._check(dice, option)
        return dice

    def _bare(self, token: Any) -> LikeDice:
        count, _, sides = token.lower().replace(" ", "").partition("d")
        if count == "n":
            if self._n is None or self._has_n:
                self._refuse(token, "N stands for as many dice as are thrown, once in a named roll. Give a number.")
            count, self._has_n = self._n, True
        dice = LikeDice(int(count or 1), {"%": 100, "f": 6}.get(sides) or int(sides), fate=sides == "f")
        self._dice += dice.count
        if not dice.count or self._dice > f.MAX_DICE:
            self._refuse(token, f"a roll has 1 to {f.MAX_DICE} dice.")
        if not 2 <= dice.sides <= f.MAX_SIDES:
            self._refuse(token, f"a die has 2 to {f.MAX_SIDES} sides.")
        return dice

    def _with(self, dice: LikeDice, option: Any, any_count: bool) -> LikeDice:
        word, test = option.children[0].lower(), option.children[-1]
        match option.data:
            case "keep":
                return replace(dice, keep=self._keep(option, f.MAX_DICE if any_count else dice.count))
            case "explode":
                on = self._condition(test) if test else Condition("=", max(dice.values))
                return replace(dice, explode=on, compounds=word == "!!")
            case "reroll":
                on = self._condition(test) if test else Condition("=", min(dice.values))
                return replace(dice, reroll=on, rerolls_once=word == "ro")
            case "success":
                return replace(dice, success=self._condition(test if word == "cs" else option))
        return replace(dice, failure=self._condition(test))

    def _check(self, dice: LikeDice, option: Any) -> None:
        """A test that every face passes, or none, is a slip, and would give a wrong total in silence."""
        test = None if option.data == "keep" else getattr(dice, option.data)
        if test is None:
            return
        if option.data == "failure" and not dice.success:
            self._refuse(option, "failures are taken from successes. Write it like 6d10>=8f1.")
        values = dice.values
        if dice.reroll and not dice.rerolls_once and option.data == "explode":
            values = [value for value in values if not dice.reroll(value)] or values
        passed = {test(value) for value in values}
        if len(passed) == 1 and not (dice.compounds and option.data in ("success", "failure")):
            which = "every face is" if passed.pop() else "no face is"
            hint = f"To test the total, write it like (2d6){test.sign}{test.number}."
            self._refuse(option, f"{which} {test}. {hint if option.data == 'success' else 'Give another number.'}")

    def _keep(self, node: Any, among: int) -> Keep:
        word, number = node.children[0].lower(), node.children[1]
        drops = word[0] == "d"
        keep = Keep(int(number or 1), highest=word in ("k", "kh", "dh"), drops=drops)
        if not 1 <= keep.count <= among - drops:
            self._refuse(node, f"can't {'drop' if drops else 'keep'} {keep.count} of {counted(among, 'roll')}.")
        return keep

    def _condition(self, node: Any) -> Condition:
        if len(node.children) == 1:
            return Condition("=", int(node.children[0]))
        word, (sign, digits) = node.children[0], node.children[1].children
        return Condition(">=" if word.type == "VERSUS" else word.replace("==", "="), int((sign or "") + digits))

    def _refuse(self, where: Any, reason: str) -> NoReturn:
        raise NotationError(self._text, getattr(where, "meta", where).start_pos, reason)


def _reach(term: Term) -> int:
    """No total, and no step on the way to one, is further from 0."""
    match term:
        case LikeDice():
            return term.sides * (f.MAX_FACES if term.explode else term.count)
        case Arithmetic(sign, left, right):
            return max(_reach(left), 1) * max(_reach(right), 1) if sign == "*" else _reach(left) + _reach(right)
        case Group(members):
            return sum(map(_reach, members))
    return term
