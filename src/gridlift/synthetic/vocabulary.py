"""Words for made-up business documents, in each language that the generator writes."""

from typing import NamedTuple


class Vocabulary(NamedTuple):
    items: list[str]
    qualifiers: list[str]
    headers: list[str]
    periods: list[str]
    months: list[str]
    units: list[str]
    totals: list[str]
    notes: list[str]
    table: str
    figure: str
    space: str = " "


def _vocabulary(*lists: str, table: str, figure: str, space: str = " ") -> Vocabulary:
    items, qualifiers, headers, periods, months, units, totals, notes = (text.split("|") for text in lists)
    return Vocabulary(items, qualifiers, headers, periods, months, units, totals, notes, table, figure, space)


VOCABULARIES = {
    "en": _vocabulary(
        "Revenue|Net sales|Cost of goods sold|Gross margin|Operating expenses|Interest income|Other|Cash|"
        "Cash and cash equivalents|Accounts receivable|Inventories|Goodwill|Property, plant and equipment|"
        "Deferred income taxes|Accrued liabilities|Long-term debt|Retained earnings|Net income (loss)|Basic|"
        "Diluted|Depreciation and amortization|Selling, general and administrative|Research and development|"
        "Balance at beginning of year|Proceeds from issuance of common stock|Dividends paid|Leases|Federal|"
        "State|Foreign|Europe|North America|Asia Pacific|Thereafter|Service cost|Granted|Exercised|Land|"
        "Changes in operating assets and liabilities|Income before provision for income taxes|Adjustments|"
        "Weighted-average shares outstanding|Unrealized gains (losses) on securities|Less: allowances|EBITDA",
        "net|net of tax|and other|from continuing operations|"
        "attributable to noncontrolling interests|(1)|(a)|"
        "net of allowance of $1,204 and $987|used in investing activities|per share|due within one year|"
        "held for sale|(Note 7)|at fair value through profit or loss|related to acquisitions|and equipment|"
        "excluding current portion|recognized in other comprehensive income|for the period|of subsidiaries",
        "Amount|Fair Value|Carrying Amount|Shares|Weighted Average Exercise Price|% Change|Total|Level 1|"
        "Level 2|Gross Unrealized Gains|Less than 1 year|1-3 years|High|Low|Rate|Balance|Debit|Credit|Date|"
        "Description|Reference|Quantity|Unit price|Number of units|Percent of total|Accumulated Other Income|"
        "Name|Type|Status|No.|Actual|Budget|Variance|Category|Location|Code|%|N|Q1|Q2|Eliminations|Notes",
        "Year Ended December 31,|Three Months Ended|Nine Months Ended September 30,|As of|Fiscal Year|"
        "December 31,|Pension Benefits|Payments Due by Period|Group|Company|Increase (Decrease)",
        "January|Feb.|March|Apr|May|June|July|Aug|September|Oct.|November|December",
        "(in millions)|(In thousands, except per share amounts)|(Dollars in millions)|"
        "(unaudited)|$m|£000|€ m",
        "Total|Total|Subtotal|TOTAL|Net|All",
        "Source:|Note:|Notes:|NOTE:|SOURCE:|*|(1)|(a)|a|1|†|Abbreviations:",
        table="Table",
        figure="Figure",
    ),
    "es": _vocabulary(
        "Ingresos|Ventas netas|Costo de ventas|Gastos de personal|Efectivo y equivalentes de efectivo|Otros|"
        "Deudores comerciales|Existencias|Inmovilizado material|Impuesto sobre beneficios|Capital social|"
        "Reservas|Resultado del ejercicio|Provisiones|Préstamos y financiación|Pago con tarjeta|Traspaso",
        "a largo plazo|neto|con partes vinculadas|de las actividades de explotación|y otros|por cobrar|(1)",
        "Importe|Saldo|Fecha|Concepto|Cargo|Abono|Nota|Variación|Total|Cantidad|Valor razonable|Municipio",
        "Ejercicio terminado el|Consolidado|Controladora|Al 31 de diciembre de",
        "enero|feb|marzo|abr|mayo|junio|julio|ago|septiembre|oct|noviembre|dic",
        "(en miles de euros)|Miles de pesos|(en millones)",
        "Total|Suma|Subtotal",
        "Fuente:|Nota:|(*)|(1)",
        table="Cuadro",
        figure="Gráfico",
    ),
    "de": _vocabulary(
        "Umsatzerlöse|Materialaufwand|Löhne und Gehälter|Abschreibungen|"
        "Sonstige betriebliche Erträge|Vorräte|"
        "Forderungen aus Lieferungen und Leistungen|Sachanlagen|Rückstellungen|Gezeichnetes Kapital|Zinsen|"
        "Verbindlichkeiten|Jahresüberschuss|Kassenbestand|Lastschrift|Überweisung",
        "gegenüber Kreditinstituten|und ähnliche Aufwendungen|aus Beteiligungen|des Anlagevermögens|netto",
        "Betrag|Vorjahr|Datum|Menge|Einzelpreis|Saldo|Anhang|Zugänge|Abgänge|Buchwert|Veränderung in %|Pos.",
        "Geschäftsjahr|Stand am|Konzern|Anschaffungs- und Herstellungskosten",
        "Januar|Feb.|März|April|Mai|Juni|Juli|Aug.|Sept.|Oktober|Nov.|Dezember",
        "EUR|TEUR|in Mio. €",
        "Summe|Gesamt|Insgesamt",
        "Quelle:|Anmerkung:|1)|*",
        table="Tabelle",
        figure="Abbildung",
    ),
    "zh": _vocabulary(
        "营业收入|营业成本|货币资金|应收账款|存货|固定资产|无形资产|短期借款|应付职工薪酬|未分配利润|净利润|"
        "原材料|库存商品|在产品|其他|1年以内|1至2年|3年以上|销售费用|研发费用|其中：利息收入|减：所得税费用|"
        "经营活动产生的现金流量|长期股权投资|递延所得税资产|归属于母公司股东的权益|甲公司|客户一|华东地区",
        "净额|及其他|（损失以“-”号填列）|变动|的公允价值|减值准备|和现金等价物|（注1）|收到的现金",
        "项目|金额|比例(%)|账面余额|坏账准备|账面价值|期末余额|期初余额|本期增加|本期减少|单位名称|账龄|附注|"
        "占应收账款总额的比例|同比增减|序号|日期|摘要|计提比例（%）|与本公司关系|2024E|评级|说明",
        "期末数|期初数|本期发生额|上期发生额|本集团|截至12月31日止年度",
        "1月|2月|3月|4月|5月|6月|7月|8月|9月|10月|11月|12月",
        "单位：元 币种：人民币|单位：万元|（人民币百万元）|人民币千元",
        "合计|小计|总计",
        "资料来源：|注：|数据来源：|（1）",
        table="表",
        figure="图",
        space="",
    ),
}
