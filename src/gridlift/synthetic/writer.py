"""The text of one document: prose, labels and values in one language and one number convention."""

import re
from collections.abc import Callable, Sequence
from string import ascii_uppercase

from gridlift.synthetic.articles import Article
from gridlift.synthetic.chance import Chance
from gridlift.synthetic.vocabulary import VOCABULARIES

Maker = Callable[[], str]

_SEPARATORS = {"en": [",."] * 6 + [" .", " ,"], "zh": [",."], "es": [".,", ",.", " ,"], "de": [".,", "'."]}


class Writer:
    def __init__(self, chance: Chance, language: str, articles: Sequence[Article] = ()) -> None:
        self.chance, self.language, self.words = chance, language, VOCABULARIES[language]
        self.articles = articles if language == "en" else ()
        self._separators = str.maketrans(",.", chance.choice(_SEPARATORS[language]))
        self._negative = chance.choice(["({})", "({})", "-{}", "–{}"])
        self.nil = chance.choice(["-", "–", "—", "—", "n/a", "..", "0"])
        self.currency = chance.pick({"$": 8, "€": 1, "£": 1, "US$": 0.3})

    def prose(self, length: int) -> str:
        """About so many words, from the start of a sentence."""
        if self.articles and (paragraphs := self.chance.choice(self.articles).prose):
            sentences = self.chance.choice(paragraphs).split(". ")
            start = self.chance.randrange(len(sentences)) if length < 30 else 0
            return " ".join(". ".join(sentences[start:]).split()[:length]).rstrip(".,;")
        parts = [self.item()]
        for _ in range(length // 5):
            stop = self.chance.choice("，，。、" if self.language == "zh" else [" ", " ", ", ", ". "])
            clause = self.amount(5, 0) if self.chance.odds(0.15) else self.item()
            parts += [stop, clause if stop == ". " else clause.lower()]
        return "".join(parts)

    def sentence(self, length: int) -> str:
        return self.prose(length) + ("。" if self.language == "zh" else self.chance.choice("....:"))

    def phrase(self, longest: int = 4) -> str:
        if not self.articles:
            return self.chance.choice(self.words.items + self.words.headers)
        words = re.sub(r"[^\w -]", "", self.prose(25)).split() or ["Other"]
        start = self.chance.randrange(len(words))
        text = " ".join(words[start : start + self.chance.count(1, longest)])
        return text[:1].upper() + text[1:]

    def item(self) -> str:
        qualifiers = self.chance.sample(self.words.qualifiers, self.chance.pick({0: 6, 1: 3, 2: 1, 3: 0.3}))
        return self.words.space.join([self.chance.choice(self.words.items), *qualifiers])

    def header(self) -> str:
        return self.phrase(6) if self.chance.odds(0.5) else self.chance.choice(self.words.headers)

    def name(self) -> str:
        return self.phrase(3).title()

    def code(self) -> str:
        letters = "".join(self.chance.choices(ascii_uppercase, k=self.chance.randint(1, 4)))
        return letters + self.chance.choice(["", "-", " ", "Net-", "_"]) + str(self.chance.count(1, 9999))

    def year(self) -> str:
        return str(self.chance.randint(1985, 2030))

    def amount(self, digits: int, decimals: int, negative: float = 0.0) -> str:
        number = self.chance.random() * 10 ** self.chance.randint(max(0, digits - 2), digits)
        text = f"{number:,.{decimals}f}".translate(self._separators)
        return self._negative.format(text) if self.chance.odds(negative) else text

    def dates(self) -> Maker:
        chance = self.chance
        forms = ["{d:02}/{m:02}/{y}", "{y}-{m:02}-{d:02}", "{d:02}.{m:02}.{y}", "{m}/{d}"]
        written = (
            ["{y}年{m}月{d}日"]
            if self.language == "zh"
            else ["{name} {d}, {y}", "{d} {name} {y}", "{d} {name}"]
        )
        form, year = chance.choice(forms + 2 * written), self.year()
        months = self.words.months
        return lambda: form.format(
            d=chance.randint(1, 28), m=chance.randint(1, 12), y=year, name=chance.choice(months)
        )

    def numbers(self) -> Maker:
        """A maker of one column's values."""
        chance = self.chance
        digits, decimals = chance.count(1, 9), chance.pick({0: 4, 1: 2, 2: 3})
        if chance.odds(0.5):
            digits, decimals = chance.randint(0, 2), chance.randint(1, 4)
        negative = chance.pick({0: 3, 0.2: 1})
        form = chance.pick(
            {
                "{}": 26,
                "{}\n({})": 0.5,
                "{}\nmax.": 0.15,
                "{} × 10³": 0.3,
                "({}–{})": 0.5,
                "$ {}": 0.7,
                "{}%": 3,
                "{} %": 1,
                "{} ± {}": 2,
                "{}±{}": 1,
                "{} ({})": 2,
                "({})": 1,
                "{} / {}": 0.5,
            }
            | {
                "{} – {}": 0.5,
                "{} ({}, {})": 0.7,
                "{}**": 0.5,
                "${}": 1,
                "{} €": 0.7,
                "{} ms": 0.7,
                "< {}": 0.3,
            }
        )
        return lambda: form.format(*(self.amount(digits, decimals, negative) for _ in range(form.count("{"))))

    def marks(self) -> Maker:
        choices = self.chance.choice(
            [["✓", "✗"], ["Yes", "No"], ["X", ""], ["+", "–", "++"], ["•", ""], ["Y", "N"]]
        )
        return lambda: self.chance.choice(choices)

    def bullets(self, marker: str = "•") -> str:
        """In `marker`, {0} stands for an item's number and {1} for its letter."""
        items = [self.prose(self.chance.count(2, 18)) for _ in range(self.chance.count(1, 6))]
        return "\n".join(
            f"{marker.format(n + 1, 'abcdef'[n])} {item}".strip() for n, item in enumerate(items)
        )

    def symbol(self) -> str:
        return self.chance.choice(
            ["x", "α", "T", "β1", "n", "R²", "f(x)", "λmax", "m", "dt", "k = 3", "(a, b)"]
        )

    def in_lower_case(self, longest: int = 4) -> str:
        return self.phrase(longest).lower()

    def remarks(self, longest: int) -> Maker:
        return lambda: self.prose(self.chance.count(2, longest))

    def table_length(self) -> int:
        low, high = self.chance.pick({(1, 5): 2, (4, 16): 5, (15, 65): 2.5})
        return self.chance.randint(low, high)

    def period(self) -> str:
        """A date, with its year on a line of its own."""
        day = f"{self.chance.choice(self.words.months)} {self.chance.randint(28, 31)}"
        return f"{self.year()}年\n{day}日" if self.language == "zh" else f"{day},\n{self.year()}"

    def with_details(self) -> str:
        detail = self.chance.choice(
            [self.phrase, self.code, self.in_lower_case, lambda: f"({self.phrase()})"]
        )
        return f"{self.name()}\n{detail()}"

    def caption(self, noun: str) -> str:
        number = self.chance.choice(["{}", "{}.", "{}:", "{}.2", "A-{}."]).format(self.chance.count(1, 30))
        noun = self.chance.pick({noun: 8, noun.upper(): 2, "Exhibit": 0.5})
        return (
            f"{noun} {number}{self.chance.pick({' ': 4, chr(10): 1})}{self.prose(self.chance.count(3, 45))}"
        )

    def note(self) -> str:
        lead = self.chance.pick(
            {
                self.chance.choice(self.words.notes): 3,
                "": 1,
                f"{self.code()}:": 0.4,
                f"{self.symbol()} =": 0.2,
            }
        )
        return f"{lead} {self.sentence(self.chance.count(1, 45))}".strip()
