"""Make sample.pdf: the made-up annual report that the README and the manual use.

python examples/make_sample.py examples/sample.pdf
"""

import random
import sys
from datetime import date, timedelta
from decimal import Decimal

from reportlab.lib import colors
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table

STYLES = getSampleStyleSheet()

INTRODUCTION = (
    "The cooperative roasts and ships coffee for shops in four regions. Every figure in this report is "
    "made up. It shows two kinds of table that are hard to extract: one with no grid lines under a header "
    "of two levels, and one that runs over the end of a page."
)

RESULTS = [
    ["Region", "2025", "", "2024", ""],
    ["", "Revenue", "Profit", "Revenue", "Profit"],
    ["North", "12,480.50", "1,204.50", "11,020.00", "980.25"],
    ["South", "8,315.25", "(310.00)", "8,940.75", "122.40"],
    ["East", "15,902.00", "2,047.80", "13,577.30", "1,630.00"],
    ["West", "4,220.75", "96.20", "3,105.00", "(48.15)"],
    ["Total", "40,918.50", "3,038.50", "36,643.05", "2,684.50"],
]

PAYMENTS = ["Green coffee", "Freight", "Packaging", "Electricity", "Roaster service", "Insurance"]
RECEIPTS = ["Wholesale invoice", "Online sales", "Market stall"]


def results_table() -> Table:
    style = [
        ("SPAN", (0, 0), (0, 1)),
        ("SPAN", (1, 0), (2, 0)),
        ("SPAN", (3, 0), (4, 0)),
        ("ALIGN", (1, 0), (-1, 0), "CENTER"),
        ("ALIGN", (1, 1), (-1, -1), "RIGHT"),
        ("FONTNAME", (0, 0), (-1, 1), "Helvetica-Bold"),
        ("FONTNAME", (0, -1), (-1, -1), "Helvetica-Bold"),
        ("LINEABOVE", (0, 0), (-1, 0), 1, colors.black),
        ("LINEBELOW", (0, 1), (-1, 1), 0.5, colors.black),
        ("LINEBELOW", (0, -1), (-1, -1), 1, colors.black),
    ]
    return Table(RESULTS, colWidths=[119, 80, 80, 80, 80], style=style)


def account_rows(count: int = 36) -> list[list[str]]:
    chance = random.Random(1)
    day, balance = date(2025, 10, 13), Decimal("18250.00")
    rows = [["Date", "Description", "Amount", "Balance"]]
    for _ in range(count):
        description = chance.choice(PAYMENTS + RECEIPTS * 2)
        amount = Decimal(chance.randrange(4_000, 260_000)).scaleb(-2) * (-1 if description in PAYMENTS else 1)
        day, balance = day + timedelta(chance.randrange(4)), balance + amount
        rows.append([day.isoformat(), description, f"{amount:,}", f"{balance:,}"])
    return rows


def account_table() -> Table:
    style = [
        ("ALIGN", (2, 0), (-1, -1), "RIGHT"),
        ("FONTNAME", (0, 0), (-1, 0), "Helvetica-Bold"),
        ("BACKGROUND", (0, 0), (-1, 0), colors.lightgrey),
        ("GRID", (0, 0), (-1, -1), 0.25, colors.grey),
    ]
    return Table(account_rows(), colWidths=[85, 184, 85, 85], style=style, repeatRows=1)


def make_sample(path: str) -> None:
    story = [
        Paragraph("Example Coffee Cooperative: Annual Report 2025", STYLES["Title"]),
        Paragraph(INTRODUCTION, STYLES["BodyText"]),
        Spacer(0, 12),
        Paragraph("Table 1. Results by region", STYLES["Heading3"]),
        Paragraph("(in thousands of euros)", STYLES["Italic"]),
        Spacer(0, 6),
        results_table(),
        Spacer(0, 24),
        Paragraph("Table 2. Current account, fourth quarter", STYLES["Heading3"]),
        account_table(),
    ]
    SimpleDocTemplate(path, pagesize=A4, title="Sample annual report", invariant=True).build(story)


if __name__ == "__main__":
    make_sample(sys.argv[1])
