"""The report's fast paths, each beside its plain twin."""

import pickle
import random
import re
from io import BytesIO

import numpy as np
import pytest
from matplotlib import rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from nimatlas.algebra.printing.latex import running
from nimatlas.reporting.charts import phones
from nimatlas.reporting.charts.figures import new_figure
from nimatlas.reporting.charts.painting import Painter
from nimatlas.reporting.shapes import by_shape
from nimatlas.reporting.site.typeset import mathml

FORMULAS = (
    *("x % # < #*n + #", "(n - #) // # * #", "#**n + n**# - #**#", "x in (#, #, #, #, #, #, #)", "#x#", "#"),
    *(
        "comb(#, #) if a# > # else -#",
        "sorted((a, b, #))[#]",
        "isqrt(#) ^ # & v2(#)",
        "{#..n, #}",
        "#.# ≠ #a",
    ),
)
SOURCES = (r"x^ # + y^{#}_{#}", r"\frac # # + \sqrt[#]{#}", r"\text{for # or #} \hspace{# em}", "# #, #.#")
NUMBERS = ("0", "1", "2", "12", "007", "7310000", "7310001", "999999999", "1" + "0" * 30)


@pytest.mark.parametrize("seed", range(3))
def test_a_formula_is_typeset_by_its_shape_as_it_is_alone(seed):
    chance, latex = random.Random(seed), running
    quick_latex, quick_mathml = by_shape(latex), by_shape(mathml)
    for shape in (*FORMULAS, *SOURCES) * 15:
        source = text = re.sub("#", lambda _: chance.choice(NUMBERS), shape)
        if shape in FORMULAS:
            assert quick_latex(text) == (source := latex(text)), text
        assert not source or quick_mathml(source) == mathml(source), source


def chart(seed):
    chance = np.random.default_rng(seed)
    figure = new_figure(3)
    for axes in figure.subplots(1, 1 + seed % 2, sharey=seed > 2, squeeze=False).flat:
        axes.plot(*chance.integers(1, 10 ** chance.integers(1, 9), (2, 9)), ".", label="points")
        axes.set(yscale=("linear", "log")[seed % 3 == 1], title="A title", xlabel="across", ylabel="up")
    if seed == 0:
        axes.set_aspect("equal", adjustable="datalim")
    if seed == 2:
        figure.colorbar(axes.imshow(chance.random((5, 5))))
    figure.legend(loc="outside lower center")
    return figure


def pixels(image):
    return np.asarray(Image.open(BytesIO(image)).convert("RGB"))


def plainly(figure):
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[..., :3].copy()


def test_charts_have_the_pixels_that_matplotlib_alone_gives_them():
    with rc_context({"font.size": 13}):
        painter = pickle.loads(pickle.dumps(Painter()))
        sent, expected = [pickle.dumps(chart(seed)) for seed in range(4)], []
        for figure in map(chart, range(4)):
            expected.append(plainly(figure))
            phones.narrow(figure)
            expected.append(plainly(figure))
    images = [image for figure in sent for image in painter(figure, True)]
    assert all(np.array_equal(pixels(image), plain) for image, plain in zip(images, expected, strict=True))
