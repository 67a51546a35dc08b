import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright


def test_the_report_works_offline(folder, command):
    table = Path(folder, "cohort.csv")
    table.write_text(table.read_text().replace(",10", ",<img src=x onerror=alert(1)>"))
    command("evaluate", folder, "-o", "out", "--folds", 2)

    problems, requests = [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(offline=True)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: problems.append(str(what)))
        page.on("request", lambda request: requests.append(request.url))
        address = Path("out/report.html").resolve().as_uri()
        page.goto(address)

        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        assert "<img src=x onerror=alert(1)>" in page.inner_text("body")
        figure = page.locator("figure:has(input)").first
        before = figure.locator("img:visible").screenshot()
        figure.locator("input").press("End")
        assert figure.locator("img:visible").screenshot() != before
    assert problems == []
    assert [url for url in requests if not url.startswith("data:")] == [address]
