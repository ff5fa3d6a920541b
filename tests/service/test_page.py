"""The review page, in Chromium."""

import csv
from pathlib import Path

import pytest
from handmade import make_statement
from playwright.sync_api import expect
from reportlab.pdfgen.canvas import Canvas
from serving import Server, chromium

# A statement's page is 595 by 842; its columns start at 50, 170, 290 and 410, and its rows at 62, 82, 102...
WIDTH, HEIGHT = 595, 842
MARKUP = "<img src=x onerror=alert(1)>"

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1400, "height": 800})
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.accept()))
    page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
    yield page
    context.close()
    assert not faults


def cell(page, row, column):
    return page.locator(f'[data-cell="{row},{column}"]')


def settle(page):
    page.wait_for_selector("body[aria-busy=false]")


def upload(page, server, path, name=None):
    page.goto(server.url)
    page.set_input_files("#files", {"name": name or path.name, "mimeType": "", "buffer": path.read_bytes()})
    page.wait_for_selector("image[href]")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def on_screen(page, number, x, y):
    paper = page.locator(f'[data-page="{number}"] .paper').bounding_box()
    return paper["x"] + x * paper["width"] / WIDTH, paper["y"] + y * paper["height"] / HEIGHT


def drag(page, start, end):
    page.mouse.move(*on_screen(page, 1, *start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, 1, *end), steps=3)
    page.mouse.up()


def downloaded(page, group, name):
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as saving:
        page.get_by_role("group", name=group).get_by_role("button", name=name, exact=True).click()
    return saving.value.suggested_filename, Path(saving.value.path()).read_text("utf-8-sig")


def test_upload_trace_correct_reload_and_download(page, server, statement):
    upload(page, server, statement)
    cell(page, 39, 0).click()  # "A38", in the third row under the header of page 2
    light = page.locator('[data-page="2"] .lit-word')
    expect(light).to_be_in_viewport()
    box = light.bounding_box()
    assert (box["x"], box["y"]) == pytest.approx(on_screen(page, 2, 55, 128), abs=3)
    assert (box["x"] + box["width"], box["y"] + box["height"]) == pytest.approx(
        on_screen(page, 2, 73, 138), abs=3
    )

    page.mouse.click(*on_screen(page, 2, 185, 153))
    expect(page.locator("#active-cell")).to_have_text("Spare part 39")
    page.keyboard.type("Gasket, 垫片")
    press(page, "Enter")
    page.reload()
    expect(cell(page, 40, 1)).to_contain_class("edited")
    name, text = downloaded(page, "This table", "CSV")
    assert name == "statement.table-1.csv"
    assert list(csv.reader(text.splitlines()))[40][:2] == ["A39", "Gasket, 垫片"]


def test_markup_in_cells_and_names_stays_text(page, server, tmp_path):
    canvas = Canvas(str(path := tmp_path / "markup.pdf"), pagesize=(WIDTH, HEIGHT))
    canvas.drawString(50, 790, f"Table 1. {MARKUP}")
    rows = [[MARKUP, "Description", "<b>Amount"], ["<script>a</script>", "Part", "1.50"]]
    rows += [[f"Item {n}", f"Part {n}", f"{n}.25"] for n in range(8)]
    canvas.grid([50, 250, 400, 530], [780 - 20 * row for row in range(len(rows) + 1)])
    for number, row in enumerate(rows):
        for x, text in zip((55, 255, 405), row):
            canvas.drawString(x, 766 - 20 * number, text)
    canvas.save()
    upload(page, server, path, name=f"{MARKUP}.pdf")
    expect(page.locator("#name")).to_have_text(f"{MARKUP}.pdf")
    expect(cell(page, 1, 0)).to_have_text("<script>a</script>")
    page.keyboard.type(f"<i>{MARKUP}")
    press(page, "Enter", "ArrowUp")
    expect(page.locator("#cell-facts")).to_contain_text(MARKUP)
    assert page.locator("body :is(img[src=x], script, i, b)").count() == 0
    name, text = downloaded(page, "All tables", "HTML")
    assert "&lt;i&gt;&lt;img" in text and "<img" not in text and "<" not in name
    page.goto(server.url)
    expect(page.locator("#documents a").first).to_have_text(f"{MARKUP}.pdf")
    assert page.locator("img[src=x]").count() == 0


def test_borders_and_regions_with_the_mouse(page, server, tmp_path):
    upload(page, server, make_statement(tmp_path / "short.pdf"))
    page.get_by_role("button", name="Columns").click()
    drag(page, (170, 110), (203, 110))
    expect(cell(page, 1, 0)).to_have_text("A0 Spare")
    page.mouse.click(*on_screen(page, 1, 120, 110))
    expect(cell(page, 1, 1)).to_have_text("Spare")
    page.locator("#border-0-2 .knob").click()
    expect(cell(page, 1, 1)).to_have_text("Spare part 0")

    page.get_by_role("button", name="Region").click()
    drag(page, (42, 52), (400, 142))
    page.get_by_role("button", name="Extract").click()
    page.get_by_role("dialog").get_by_role("button", name="Extract").click()
    expect(page.locator("#about")).to_contain_text("4 rows × 3 columns")
    expect(page.locator("#tables button")).to_have_count(1)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#about")).to_contain_text("7 rows × 4 columns")


def test_a_whole_review_by_keyboard(page, server, statement):
    upload(page, server, statement)
    about, listed = page.locator("#about"), page.locator("#tables button")
    press(page, "ArrowDown", "Shift+ArrowRight", "Alt+m")
    expect(cell(page, 1, 0)).to_have_text("A0 Spare part 0")
    press(page, "Alt+s", "Alt+h")
    expect(page.locator("thead tr")).to_have_count(2)
    press(page, "Control+z", "ArrowDown", "ArrowDown", "Alt+u")
    expect(cell(page, 2, 0)).to_have_text("A1 A2")
    expect(about).to_contain_text("unlike")
    press(page, "ArrowUp", "Alt+r", "+")
    expect(cell(page, 2, 0)).to_have_text("A1")
    press(page, "Escape", "Home", "Alt+c", *["Shift+ArrowRight"] * 3, "Enter")
    expect(cell(page, 1, 0)).to_have_text("A0 Spare")
    press(page, "Escape", "Control+z", "PageDown", "Alt+k")
    expect(listed).to_have_count(2)
    press(page, "Alt+j", "Alt+x")
    expect(about).to_contain_text("No tables")
    page.get_by_role("button", name="Undo").last.press("Enter")
    expect(listed).to_have_count(1)
    press(page, "Alt+g", *["ArrowUp"] * 5, "Enter")
    page.get_by_role("dialog").get_by_role("button", name="Extract").press("Enter")
    expect(about).to_contain_text("72 rows")
    press(page, "Control+Enter")
    expect(about).to_contain_text("Approved")


def test_flagged_tables_come_first_and_show_their_unassigned_words(page, server, statement):
    document = server.upload(statement, join="false")
    second = server.get(f"{document}/tables")[1]["id"]
    server.correct(document, second, op="move_border", axis="row", index=37, position=784).raise_for_status()
    page.goto(f"{server.url}/review?document={document.rpartition('/')[2]}")
    expect(page.locator("#tables button").first).to_contain_text("in no cell")
    expect(page.locator('[data-page="2"] .unassigned')).to_have_count(6)
    page.get_by_role("button", name="Take them in").click()
    expect(page.locator(".unassigned")).to_have_count(0)


def test_the_second_of_two_people_is_told_and_loses_nothing_unseen(page, server, statement):
    upload(page, server, statement)
    document = f"/api/documents/{server.get('/api/documents')[0]['id']}"
    (table,) = server.get(f"{document}/tables")
    server.correct(document, table["id"], op="edit_text", row=0, column=0, text="Theirs")
    page.keyboard.type("Mine")
    press(page, "Enter")
    expect(page.get_by_role("alert")).to_contain_text("Not saved: “Mine”")
    expect(cell(page, 0, 0)).to_have_text("Theirs")


def test_a_long_table_draws_only_what_is_near_the_view(page, server, tmp_path):
    upload(page, server, make_statement(tmp_path / "long.pdf", pages=30, rows=36))
    press(page, "Control+ArrowDown")
    expect(page.locator("#active-cell")).to_have_text("A1079")
    expect(page.locator("#active-cell")).to_be_in_viewport()
    expect(page.locator('[data-page="30"] .lit-word')).to_be_in_viewport()
    assert page.locator("#grid tr").count() < 300 and page.locator(".paper svg").count() < 5


def test_it_asks_for_the_token_and_for_a_password(page, tmp_path):
    locked = make_statement(tmp_path / "locked.pdf", password="sesame")
    with Server(tmp_path / "data", token="a-token-of-some-length") as server:
        page.goto(server.url)
        page.get_by_label("Token").fill("a-token-of-some-length")
        page.keyboard.press("Enter")
        page.set_input_files("#files", locked)
        page.locator("input[aria-label=Password]").fill("sesame")
        page.keyboard.press("Enter")
        page.wait_for_selector("image[href]")
        expect(cell(page, 1, 0)).to_have_text("A0")
