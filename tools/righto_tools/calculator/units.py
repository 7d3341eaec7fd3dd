"""Units, by every name that people give them. Each size is exact by definition."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from righto_tools.calculator.number import Number, derive

# Each line: its size in the base unit and any offset, its label (singular|plural), other names.
# Plurals, and spellings with "-er" for "-re", need not be listed.
TABLE = {
    "length": """
        1e-9: nm, nanometre
        1e-6: µm, micrometre, micron
        0.001: mm, millimetre
        0.01: cm, centimetre
        1: m, metre
        1000: km, kilometre, k
        0.0254: inch|inches, in, "
        0.3048: foot|feet, ft, '
        0.9144: yard|yards, yd
        1609.344: mile|miles, mi
        1852: nautical mile|nautical miles, nmi
        9460730472580800: light year|light years""",
    "area": """
        0.0001: cm², cm2, cm^2, sq cm, square cm, square centimetre
        1: m², m2, m^2, sqm, sq m, square metre
        1e6: km², km2, km^2, sq km, square km, square kilometre
        0.00064516: sq in, in², in2, square inch, square inches
        0.09290304: sq ft, ft², ft2, ft^2, sqft, square foot, square feet, square ft
        0.83612736: sq yd, square yard
        2589988.110336: sq mi, sq mile, square mile
        4046.8564224: acre|acres
        10000: hectare|hectares, ha""",
    "weight": """
        1e-6: µg, mcg, microgram
        0.001: mg, milligram
        1: g, gram, gramme
        1000: kg, kilo, kilogram, kilogramme
        1e6: tonne|tonnes, t, metric ton
        28.349523125: oz, ounce
        453.59237: lb, pound
        6350.29318: stone, st
        907184.74: US ton|US tons, ton, short ton
        1016046.9088: UK ton|UK tons, long ton, imperial ton""",
    "volume": """
        1: ml, millilitre, cc, cm3, cm³, cubic centimetre
        10: cl, centilitre
        100: dl, decilitre
        1000: litre|litres, l
        1e6: m³, m3, m^3, cubic metre
        16.387064: cubic inch|cubic inches, cu in
        28316.846592: cubic foot|cubic feet, cu ft, ft3, ft³
        4.92892159375: US teaspoon|US teaspoons, teaspoon, tsp
        14.78676478125: US tablespoon|US tablespoons, tablespoon, tbsp
        29.5735295625: US fl oz, fl oz, floz, fluid ounce, oz, ounce
        236.5882365: US cup|US cups, cup
        473.176473: US pint|US pints, pint, pt
        946.352946: US quart|US quarts, quart, qt
        3785.411784: US gallon|US gallons, gallon, gal
        250: metric cup|metric cups
        28.4130625: UK fl oz, imperial fl oz, imperial fluid ounce
        568.26125: UK pint|UK pints, imperial pint
        4546.09: UK gallon|UK gallons, imperial gallon""",
    "temperature": """
        1 273.15: °C, c, celsius, celcius, centigrade
        5/9 459.67: °F, f, fahrenheit, farenheit
        1: K, kelvin""",
    "time": """
        0.001: ms, millisecond
        1: second|seconds, sec, s
        60: minute|minutes, min
        3600: hour|hours, hr, h
        86400: day|days, d
        604800: week|weeks, wk
        1209600: fortnight|fortnights
        31536000: year of 365 days|years of 365 days, year, yr""",
    "speed": """
        1: km/h, kmh, kph, kmph, km/hr, km per hour, kilometres per hour, kilometres an hour
        3.6: m/s, metres per second
        1.609344: mph, miles per hour, miles an hour
        1.09728: ft/s, feet per second
        1.852: knot|knots, kt, kn""",
    "fuel economy": """
        1: km/l, kmpl, km per litre, kilometres per litre
        1609344000/3785411784: US mpg, mpg, mpg us, miles per gallon
        1609344/4546090: UK mpg, mpg uk, imperial mpg
        -100: l/100 km, l/100km, litres per 100 km, litres per 100km, l per 100km""",
    "data": """
        1/8: bit|bits
        125: kbit, kilobit
        125e3: Mbit, megabit
        125e6: Gbit, gigabit
        1: byte|bytes
        1e3: kB, kilobyte
        1e6: MB, megabyte
        1e9: GB, gigabyte, gig
        1e12: TB, terabyte
        1e15: PB, petabyte
        1024: KiB, kibibyte
        1048576: MiB, mebibyte
        1073741824: GiB, gibibyte
        1099511627776: TiB, tebibyte""",
    "energy": """
        1: joule|joules, j
        1000: kJ, kilojoule
        4184: kcal, kilocalorie, calorie
        3600: Wh, watt hour
        3.6e6: kWh, kilowatt hour
        1055.05585262: BTU""",
    "power": """
        1: watt|watts, w
        1000: kW, kilowatt
        745.69987158227022: hp, horsepower, bhp""",
    "pressure": """
        1: Pa, pascal
        100: hPa, mbar, millibar
        1000: kPa, kilopascal
        1e5: bar
        101325: atm, atmosphere
        133.322387415: mmHg
        44482216152605/6451600000: psi""",
}


@dataclass(frozen=True)
class Unit:
    """A negative `size` marks a reciprocal: more litres per 100 km is fewer km per litre."""

    kind: str
    singular: str
    plural: str
    size: Fraction
    zero: Fraction = Fraction(0)

    def to_base(self, amount: Number) -> Number:
        size = derive(self.size)
        return -size / amount if self.size < 0 else (amount + derive(self.zero)) * size

    def from_base(self, amount: Number) -> Number:
        size = derive(self.size)
        return -size / amount if self.size < 0 else amount / size - derive(self.zero)

    def label(self, figures: str) -> str:
        return f"{figures} {self.singular if figures == '1' else self.plural}"


@cache
def units() -> dict[str, list[Unit]]:
    """What each name in lower case can mean. An ounce is a weight or a volume."""
    meanings = defaultdict(list)
    for kind, lines in TABLE.items():
        for line in lines.strip().splitlines():
            sizes, names = line.split(": ")
            label, *others = names.split(", ")
            forms = label.split("|")
            unit = Unit(kind, forms[0], forms[-1], *map(Fraction, sizes.split()))
            for name in _spellings({*forms, *others}):
                meanings[name].append(unit)
    return dict(meanings)


def _spellings(names: set[str]) -> set[str]:
    names = {name.lower() for name in names}
    names |= {name.replace("tre", "ter") for name in names}
    return names | {name + "s" for name in names if len(name) > 1 and name.isascii()}
