import pytest

# A script that shows a missing value raises no error of its own, so this raises one.
NO_MISSING_VALUE = r"""addEventListener("DOMContentLoaded", () => new MutationObserver((changes) => {
    for (const node of changes.flatMap((change) => [...change.addedNodes])) {
        const isOurs = node.nodeType === Node.TEXT_NODE && !node.parentElement?.closest(".lines");
        if (isOurs && /\b(undefined|null|NaN)\b|\[object /.test(node.data)) throw new Error(node.data);
    }
}).observe(document, { childList: true, subtree: true }))"""


@pytest.fixture
def tabs():
    """A phone's browser, in which any script's error fails the test."""
    from tests.web.browsing import chromium  # only the browser tests need Playwright

    with chromium() as browser:
        context = browser.new_context(viewport={"width": 320, "height": 640})
        context.add_init_script(NO_MISSING_VALUE)
        errors = []
        context.on("weberror", lambda error: errors.append(error.error))
        yield context
        assert errors == []
