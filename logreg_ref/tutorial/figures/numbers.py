"""Numbers as they are shown beside a figure."""

UNDEFINED = "\N{EM DASH}"

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def decimal(value: float, places: int = 3) -> str:
    """Round a number, and give it a true minus sign unless it rounds to zero.

    >>> decimal(0.40149), decimal(-0.0001)
    ('0.401', '0.000')
    """
    rounded = round(value, places) + 0.0
    return f"{rounded:.{places}f}".replace("-", "\N{MINUS SIGN}")


def significant(value: float, digits: int = 4) -> str:
    """Round a positive number that may be of any size, so that its ratios can be read.

    >>> significant(0.00247875), significant(403.4288), significant(1)
    ('0.002479', '403.4', '1.000')
    """
    return f"{value:#.{digits}g}"


def scientific(value: float) -> str:
    """Write a small positive number with a power of ten.

    >>> scientific(0.000326).split()[::2]
    ['3.3', '10⁻⁴']
    """
    digits, power = f"{value:.1e}".split("e")
    exponent = str(int(power)).translate(_SUPERSCRIPTS)
    return f"{digits}\N{NO-BREAK SPACE}\N{MULTIPLICATION SIGN}\N{NO-BREAK SPACE}10{exponent}"
