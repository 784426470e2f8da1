"""Redraw the committed images: python3 -m tests.draw_images"""

from logreg_ref.figures import gallery
from logreg_ref.figures.svg import draw_svg
from tests.running import ROOT

IMAGES = {ROOT / "docs" / "images" / "fitted_curve.svg": gallery.fitted_curve}

if __name__ == "__main__":
    for path, figure in IMAGES.items():
        path.write_text(draw_svg(figure()), encoding="utf-8", newline="\n")
