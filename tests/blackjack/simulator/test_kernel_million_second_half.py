"""The second half of a million rounds on which the kernel and the round object must agree."""

from tests.support.differential import compare_half_a_million


def test_the_rounds_agree_to_the_cent():
    compare_half_a_million(range(50, 100))
