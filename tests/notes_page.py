"""A page of notes to Chinese financial statements: three borderless tables among headings and prose."""

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter
from reportlab.pdfgen.canvas import Canvas

from gridlift.synthetic.drawing import CHINESE

PIXELS = {"width": 1654, "height": 2338}  # A4 at 200 dpi
TEXT_AREA = [180, 170, 1495, 1950]
PROSE = [
    "本公司对应收账款按照整个存续期的预期信用损失计量损失准备，并在资产负债表日重新评估",
    "信用风险是否显著增加。本期未发生单项金额重大的应收账款核销。",
]
TABLES = {
    "（1）按账龄披露": [
        ["账龄", "期末余额", "期初余额"],
        ["1年以内", "12,480,315.20", "10,902,774.65"],
        ["1至2年", "1,306,540.00", "985,120.40"],
        ["2至3年", "412,008.75", "377,600.00"],
        ["3年以上", "96,300.00", "120,450.10"],
        ["合计", "14,295,163.95", "12,385,945.15"],
    ],
    "（2）按欠款方归集的主要单位": [
        ["单位名称", "期末余额", "占比", "坏账准备"],
        ["甲公司", "3,120,500.00", "21.83%", "156,025.00"],
        ["乙公司", "2,045,880.30", "14.31%", "102,294.02"],
        ["丙公司", "1,530,000.00", "10.70%", "76,500.00"],
        ["合计", "6,696,380.30", "46.84%", "334,819.02"],
    ],
    "（3）存货分类": [
        ["项目", "账面余额", "跌价准备", "账面价值"],
        ["原材料", "5,208,410.00", "84,300.00", "5,124,110.00"],
        ["在产品", "1,976,325.50", "12,750.00", "1,963,575.50"],
        ["库存商品", "7,640,918.25", "215,600.80", "7,425,317.45"],
        ["合计", "14,825,653.75", "312,650.80", "14,513,002.95"],
    ],
}


def make_notes(path, tables=TABLES, prose_lines=2):
    canvas, y = Canvas(str(path), pagesize=(595, 842), invariant=True), 765
    canvas.setFont(CHINESE, 10.5)
    for line in range(prose_lines):
        canvas.drawString(75, y - 17 * line, PROSE[line % 2])
    y -= 17 * prose_lines
    for heading, rows in tables.items():
        canvas.drawString(75, y := y - 22, heading)
        y -= 6
        for label, *amounts in rows:
            canvas.drawString(85, y := y - 20, label)
            for place, amount in enumerate(reversed(amounts)):
                canvas.drawRightString(520 - 330 / len(amounts) * place, y, amount)
        y -= 12
    canvas.save()
    return path


def scanned(pdf, path, degrees=0.8):
    """Tilted, blurred and noisy, at 200 dpi, with no text layer."""
    image = pypdfium2.PdfDocument(pdf)[0].render(scale=200 / 72, grayscale=True).to_pil()
    image = image.rotate(degrees, Image.BICUBIC, fillcolor=255).filter(ImageFilter.GaussianBlur(0.5))
    pixels = np.asarray(image) * 0.9 + 15 + np.random.default_rng(0).normal(0, 5, image.size[::-1])
    Image.fromarray(pixels.clip(0, 255).astype("uint8")).save(path, resolution=200, quality=60)
    return path


def layout_of(*blocks, page=1):
    """Each block is a category and a box."""
    return {
        "pages": [{"page": page, **PIXELS, "blocks": [{"category": c, "bbox": box} for c, box in blocks]}]
    }
