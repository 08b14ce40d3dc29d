"""Finds and renames what a C source declares at file scope, from its tokens alone.

It knows the C that this project writes. What it misreads does not compile, and so cannot pass
unnoticed.
"""

import re
from typing import Iterator, Mapping, NamedTuple

TOKEN = re.compile(r"""
    (?P<skipped> /\*.*?\*/ | //[^\n]* | \\\n | ^\#\s*include[^\n]* )
  | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' | \.?\d[\w.]* | \w+ | -> | \.\.\. | \n | \S
""", re.VERBOSE | re.DOTALL | re.MULTILINE)
MACRO = re.compile(r"^#\s*define\s+(\w+)", re.MULTILINE)
PASTED_ENDING = re.compile(r"##\s*(_\w+)")
STRINGIFIES = re.compile(r"[{(,] ?#\w+")
ROW_MACROS = {"FIELD(", "FIELD_AS(", "ROW(", "NAMED("}
TAGS = {"struct", "union", "enum"}
KEYWORDS = TAGS | {"void", "bool", "char", "short", "int", "long", "float", "double", "unsigned",
                   "signed", "const", "volatile", "restrict", "static", "extern", "inline"}
AFTER_DECLARATOR = {"(", "[", "=", ";", ",", "{"}


class Token(NamedTuple):
    text: str
    start: int
    before: str
    after: str
    # The brackets around it, outermost first. A brace shows as its tag, if it has one, and the
    # parenthesis of a call as "name(".
    within: tuple[str, ...]
    in_directive: bool


def words(source: str) -> Iterator[tuple[str, int, bool]]:
    in_directive = False
    for match in TOKEN.finditer(source):
        if match[0] == "\n":
            in_directive = False
        elif not match["skipped"]:
            in_directive = in_directive or match[0] == "#"
            yield match[0], match.start(), in_directive


def tokens(source: str) -> Iterator[Token]:
    found = list(words(source))
    for directives in (False, True):
        part = [(text, start) for text, start, inside in found if inside == directives]
        texts = [";", ";"] + [text for text, _ in part] + [";"]
        within: tuple[str, ...] = ()
        for index, (text, start) in enumerate(part):
            earlier, before, _, after = texts[index:index + 4]
            if text in (")", "]", "}"):
                within = within[:-1]
            yield Token(text, start, before, after, within, directives)
            if text == "{":
                is_tagged = earlier in TAGS and before.isidentifier()
                within += (before if before in TAGS else earlier if is_tagged else text,)
            elif text == "(":
                within += (before + text if before.isidentifier() else text,)
            elif text == "[":
                within += (text,)


def macros(source: str) -> set[str]:
    return set(MACRO.findall(source))


def declared(source: str, known_macros: set[str]) -> set[str]:
    """Its functions, variables, types and enumerators, and those that a macro's call names."""
    names: set[str] = set()
    in_initialiser = is_statement_macro = False
    for token in tokens(source):
        if token.in_directive:
            break
        if not token.within:
            in_initialiser = token.text == "=" or in_initialiser and token.text not in (",", ";")
            if token.after == "(":
                is_statement_macro = token.text in known_macros and token.before in (";", "}", ")")
            declares = token.after in AFTER_DECLARATOR
        elif token.within == ("enum",):
            declares = token.before in ("{", ",")
        elif len(token.within) == 1 and token.within[0].endswith("("):
            is_pointer = source.endswith(("(*", "(*const "), 0, token.start)
            declares = is_pointer or is_statement_macro and token.before == "("
        else:
            declares = False
        if declares and not in_initialiser and re.match("[A-Za-z]", token.text):
            names.add(token.text)
    return names - KEYWORDS - known_macros


def is_member(token: Token) -> bool:
    if token.before in (".", "->"):
        return True
    if token.within[-1:] == ("offsetof(",):
        return token.before == ","
    around = [bracket for bracket in token.within if not bracket.endswith("(")]
    return around[-1:] in (["struct"], ["union"]) and token.after in (";", ",", "[", ":", ")")


def is_label(token: Token, stringifies: bool) -> bool:
    """A bare word in a table's row, which is a member or becomes text. A list of rows in a macro
    may instead name functions, where the source makes no text of it."""
    return (bool(ROW_MACROS.intersection(token.within[-1:])) and token.before == ","
            and token.after in (",", ")") and (stringifies or not token.in_directive))


def rename(source: str, new_names: Mapping[str, str]) -> str:
    """Members of structs keep their names; all else that is spelled the same changes alike. A
    name that a macro may paste together is redirected by a macro of its own."""
    endings = tuple(PASTED_ENDING.findall(source))
    pieces = [f"#define {name} {new_names[name]}\n"
              for name in sorted(new_names.keys() - macros(source)) if name.endswith(endings)]
    done = 0
    stringifies = bool(STRINGIFIES.search(source))
    chosen = [token for token in tokens(source) if token.text in new_names
              and not is_member(token) and not is_label(token, stringifies)]
    for token in sorted(chosen, key=lambda token: token.start):
        pieces += [source[done:token.start], new_names[token.text]]
        done = token.start + len(token.text)
    return "".join(pieces) + source[done:]
