"""How the benchmarks report a figure."""


def report(measure, value, target, at_least=False):
    met = value >= target if at_least else value <= target
    print(f"{measure:<50} {value:7.2f}   target {'≥' if at_least else '≤'} {target:<4} {'met' if met else 'MISSED'}")
