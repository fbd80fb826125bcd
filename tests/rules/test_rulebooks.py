"""How the rule for each order is found."""

import pytest

from battlemap.rules.core.schema import rules_in
from battlemap.rules.grid.gm import regrouping


def merge_again(table, order: regrouping.Merge) -> None:
    pass


def test_two_rules_for_one_order_are_both_named(request):
    with pytest.raises(TypeError, match=r'"merge" has two rules: .*regrouping\.merge and .*merge_again'):
        rules_in(regrouping, request.module)
