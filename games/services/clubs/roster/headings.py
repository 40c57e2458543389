"""What the header of a roster says about its columns."""

import re
from dataclasses import dataclass

# Headings are compared by their letters alone, in lower case.
_MAIL = re.compile(r"e?mails?(address(es)?|adresse|value)?|(адрес)?(эл|электронн\w\w)?почт[аы]")
_ABOUT_MAIL = re.compile(r".*(mail|почт|мейл|мэйл).*|address(es)?|адреса?")
_ACCOUNT = re.compile(
    r"(turnpost)?(user(name)?|login|nick(name)?|handle|account)s?|turnpost(name)?"
    r"|логин|ник(нейм)?|аккаунт|пользователь|имяпользователя"
)
_NAME = re.compile(
    r"(full|display|player|member)?names?|players?|members?|имя|имена|фио|игроки?|участники?"
)
_PART_OF_NAME = re.compile(r"(first|last|given|family|sur)name|фамилия")
_LONGEST = 40


@dataclass(frozen=True, slots=True)
class Header:
    addresses: list[int]
    names: list[int]
    # Whether people are listed by first and last name, neither of which names an account.
    has_real_names: bool

    @property
    def strength(self) -> int:
        return bool(self.addresses) + bool(self.names or self.has_real_names)


def header_of(cells: list[str]) -> Header:
    """A row that is no header has a strength of 0."""
    words = [_letters(cell) for cell in cells]

    def columns(heading: re.Pattern[str]) -> list[int]:
        return [index for index, word in enumerate(words) if heading.fullmatch(word)]

    # A loose match needs other columns beside it, or a player called Ismail would be a heading.
    has_real_names = bool(columns(_PART_OF_NAME))
    names = columns(_ACCOUNT) or ([] if has_real_names else columns(_NAME))
    addresses = columns(_MAIL) or (columns(_ABOUT_MAIL) if names or has_real_names else [])
    return Header(addresses, names[:1], has_real_names)


def _letters(cell: str) -> str:
    if len(cell) > _LONGEST or "@" in cell:
        return ""
    letters = "".join(filter(str.isalpha, cell.casefold()))
    # "Email 2" is a heading, and "player2" is a player.
    return "" if cell[-1:].isdigit() and not _MAIL.fullmatch(letters) else letters
