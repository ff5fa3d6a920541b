"""Words that tell what a line or a row is, in English, Spanish, German, French, Portuguese and Chinese."""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


CONTINUED = _any_of(
    r"[-–—,(\[ ]*\b(?:continued|cont['’]?d\b\.?|cont\.|concluded|continuaci[oó]n|contin[uú]a|"
    r"continua[cç][aã]o|fortsetzung|fortgesetzt|forts\.|à suivre)"
    r"(?: (?:on|from|en|de|na|da|auf|von|overleaf)\b[^)\]]{0,30})?(?:[)\]]|[.…]*$)",
    r"[-–—(\[] ?(?:suite(?: et fin)?|cont|segue)(?:[)\]]|$)",
    r"^suite\b(?: (?:du|de la|page)\b.*)?$",
    r"[(（] ?(?:续|續|続き|接上页|承上页|续上?[表页前]) ?[)）]|^(?:续上?表|續表|[接承]上页|[接转]下页)",
)
PAGE_NUMBER = _any_of(
    r"\b(?:page|p[aá]g(?:ina)?\.?|seite|blatt|p\.) ?:? ?\d+(?: ?(?:of|de|von|sur|/) ?\d+)?",
    r"第 ?\d+ ?页|共 ?\d+ ?页",
    r"^[-–— ]*(?:[A-Z]-)?\d{1,4}(?: ?(?:of|de|von|sur|/) ?\d+)?[-–— ]*$",
)
CAPTION_LABEL = _any_of(
    r"^(?:supplementa\w+ |appendix )?"
    r"(?:table|tab\.|tabla|cuadro|tabelle|tableau|tabela|quadro|exhibit|schedule)"
    r" ?(?:[A-Z]{0,2}[-.]?\d+(?:[-.–]\d+)*[a-z]?|(?-i:[IVX]+|[A-Z]))\b",
    r"^[附续]?图?表 ?[\d一二三四五六七八九十]+(?:[-.]\d+)*",
)
MULTIPLE = (
    r"(?:thousands?|millions?|billions?|lakhs?|crores?|miles|millones|tausend|millionen|milliarden|tsd\.?|"
    r"mio\.?|mrd\.?|milliers|milliards|milhares|milh[oõ]es|bilh[oõ]es)"
)
MONEY = r"(?:[A-Z]{0,2}\$|[€£¥₹]|(?-i:[A-Z]{3})\b|Rs\.?)"
UNIT_LINE = _any_of(
    rf"\b(?:in|en|em) (?:{MONEY} ?)?{MULTIPLE}(?!\w)",
    rf"(?:^|\()(?:{MONEY} ?)?{MULTIPLE}(?: (?:of|de)\b| ?{MONEY}|[,)]|$)",
    rf"(?:^|\(|\bin ){MONEY} ?(?:['’]?000s?|mn?|bn|mil)\b|\((?:in )?['’]?000s?\b|\b(?-i:TEUR|T€|k€|M€)",
    r"\b(?:amounts|figures|values|importes|cifras|beträge|angaben|montants|valores)"
    r" (?:\w+ ){0,2}(?:in|en|em) (?:[€$£]|(?-i:[A-Z]{3})\b|euros?|dollars|pesos|reais)",
    r"^\(?(?:units?|unidad|einheit|unité|unidade) ?:",
    r"\(in (?:percent|per cent|%|euros?|dollars|(?-i:[A-Z]{3}))\)",
    r"(?<!编制)[单單単]位 ?[:：]|[单單]位均?[为為]|[(（](?:人民币)?(?:百万|[千万亿])元[)）]",
)
FOOTNOTE = _any_of(
    r"^[⁽⁰¹²³⁴-⁹ʰ-ʸˡ-ˣᴬ-ᵡᶜᶠⁱⁿ*∗⁎†‡§¶#①-⑳]",
    r"^(?:not[ea]s?|sources?|fuentes?|fontes?|quellen?|anmerkung(?:en)?|hinweis|abbreviations?|legend)"
    r" ?(?:\(?\d\)?)? ?[:.—–]",
    r"^(?:附?注|註|备注|说明|(?:资料|数据)?来源) ?\d? ?[:：]",
)
# A heading in a numbered list starts in the same way.
LIST_MARK = re.compile(r"[(\[（]?(\d\d?|[a-z])(?:[)\]）]|\.? (?=[A-Z]))")
SEE_NOTES = _any_of(r"accompanying notes|integral part|parte integra|partie intégrante|组成部分")

TOTAL = _any_of(
    r"^\W*(?:(?:grand|sub|sous|page|net|gran)[- ]?)?(?:tota(?:l|ls|les|le|ux|is)|sum[ma]?e?|soma|somme)\b",
    r"\b(?:sub-?)?totals?\W*$|^(?:ins)?gesamt|summe\b|[合总小共總] ?[计計]|总额$",
)
# Rows that often, but not always, sum those above them.
RESULT = _any_of(
    r"\b(?:net|gross|operating (?:income|profit|loss)|before|balances?|end(?:ing)?|closing|due|"
    r"net[oa]|brut[oa]?|l[ií]quid[oa]|saldo|solde|résultat|resultado|all)\b|ergebnis|betrag|净额|利润|余额"
)
DEDUCTION = _any_of(r"^\W*(?:less|minus|menos|moins|abzüglich|abzgl)\b|^\(-\)|^减 ?[:：]")
PART_OF_ABOVE = _any_of(r"^\W*(?:of which|thereof|davon|darunter|dont|de l[oa]s cuales|d[oa]s quais)\b|^其中")
NOT_ADDITIVE = _any_of(
    r"%|\b(?:per|average|avg|mean|median|rates?|ratios?|price|margin|yield|percent\w*|index|weighted|life|"
    r"promedio|media|precio|tasa|taux|prix|moyen\w*|taxa|preço|m[eé]di[oa]|unit)\b|preis|quote|durchschnitt|"
    r"率|比|平均|单价|每股"
)
BALANCE = _any_of(r"\b(?:balance|saldo|solde|kontostand|bal)\b|[余餘]额|结余|残高")
OPENING = _any_of(r"opening|beginning|previous|anterior|inicial|initial|ancien|anfang|alter|期初|上期")
CARRIED = _any_of(
    r"\b(?:carried|brought) (?:forward|over)|\b[bc]/f(?:wd)?\b|übertrag|suma y sigue|\b(?:à )?report(?:er)?$|"
    r"a transportar|承前页|过次页"
)


def key_of(text: str) -> str:
    """For comparing two printings of one heading."""
    return re.sub(r"[\W_]+", "", CONTINUED.sub("", text)).casefold()
