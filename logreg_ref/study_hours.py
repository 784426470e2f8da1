"""Twenty students: how many hours each studied, and who passed the exam.

The figures are those of Wikipedia's article "Logistic regression", which gives
their fit as an intercept of -4.0777 and a slope of 1.5046.
"""

HOURS = (
    *(0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 1.75, 2.0, 2.25, 2.5),
    *(2.75, 3.0, 3.25, 3.5, 4.0, 4.25, 4.5, 4.75, 5.0, 5.5),
)
ROWS = tuple((hours,) for hours in HOURS)
LABELS = (0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 1, 1, 1, 1, 1)
CREDIT = 'Wikipedia\'s article "Logistic regression"'
