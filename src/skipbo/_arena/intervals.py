"""Confidence intervals for a win rate measured on shared deals."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean

_Z = NormalDist().inv_cdf(0.975)


def win_interval(deal_rates: Sequence[float]) -> tuple[float, float]:
    """The 95% interval for a win rate, given the rate on each deal.

    The rounds on one deal hang together, so the deal is the unit. This is Wilson's interval at the number of
    independent rounds that would have given the variance seen between deals.
    """
    deals, rate = len(deal_rates), fmean(deal_rates)
    round_variance = rate * (1 - rate)
    # One made-up deal of the widest spread keeps a few deals that happen to agree from looking certain.
    deal_variance = (sum((each - rate) ** 2 for each in deal_rates) + round_variance) / deals
    rounds = deals * round_variance / deal_variance if deal_variance else deals
    pull = _Z**2 / rounds
    centre = (rate + pull / 2) / (1 + pull)
    reach = sqrt(pull * round_variance + pull**2 / 4) / (1 + pull)
    return max(0.0, min(rate, centre - reach)), min(1.0, max(rate, centre + reach))
