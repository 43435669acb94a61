from xvcc_tools.numbers import Rule, first_difference
from xvcc_tools.tune.program import judge

CHECKSUMS = "14695981039346656037", "14695981039346656039"
EXACT_RULES = [Rule(ulp=0), Rule(ulp=0, precision="double"), Rule(tolerance=0), Rule(absolute=0)]

REFUSED = [
    *((*CHECKSUMS, rule) for rule in EXACT_RULES),
    *(("16777217", "16777216", rule) for rule in EXACT_RULES),
    *(("0.1000000000000000000001", "0.1000000000000000000002", rule) for rule in EXACT_RULES),
    *(("1e-400", "2e-400", rule) for rule in EXACT_RULES),
    *(("9" * 5000, "9" * 4999 + "8", rule) for rule in EXACT_RULES),
    (*CHECKSUMS, Rule(ulp=100)),
    (*CHECKSUMS, Rule(ulp=100, precision="double")),
    (*CHECKSUMS, Rule(absolute=1)),
    ("-16777217", "-16777216", Rule(ulp=4)),
    ("16777217.0", "16777216.0", Rule(ulp=0)),
    ("0.30000000000000004", "0.29999999999999999", Rule(ulp=0)),
    ("0x1.0000001p0", "0x1p0", Rule(ulp=0)),
    ("12e999", "13e999", Rule(ulp=4, precision="double", tolerance=1e-3)),
    ("1e99999999999999999999", "1e99999999999999999998", Rule(tolerance=1e-3)),
    ("0x1p99999", "0x1p99998", Rule(ulp=4, tolerance=1e-3)),
    ("nan", "1", Rule(ulp=4, tolerance=1, absolute=1)),
    ("0.33333340", "0.33333334", Rule(ulp=1)),
]
ACCEPTED = [
    ("0.1", "0.100000001", Rule(ulp=0)),
    ("1.0", "1", Rule(ulp=0)),
    ("-0", "0", Rule(ulp=0)),
    ("-nan", "NaN", Rule()),
    ("inf", "Infinity", Rule(ulp=0)),
    ("16777218", "16777216", Rule(ulp=1)),
    ("16777217", "16777216", Rule(absolute=1)),
    ("0.30000000000000004", "0.29999999999999999", Rule(ulp=1)),
    ("0.30000000000000004", "0.29999999999999999", Rule(ulp=1, precision="double")),
    ("0x1.000002p0", "1", Rule(ulp=1)),
    (*CHECKSUMS, Rule(absolute=2)),
]

for cases, is_accepted in (REFUSED, False), (ACCEPTED, True):
    for got, want, rule in cases:
        ours, theirs = (f"sum {number}\n".encode() for number in (got, want))
        difference = first_difference("output", ours, theirs, rule)
        assert (difference is None) == is_accepted, (got, want, rule)
        assert is_accepted or f"{got[:20]}" in difference, difference
        error, breach = judge({"output": ours}, {"output": theirs}, rule)
        assert breach == difference
        assert is_accepted or error > 0, (got, want, rule)
