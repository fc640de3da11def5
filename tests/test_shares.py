from tests.shares import SHARES, share_of


def test_every_test_is_in_one_share_and_the_shares_are_even():
    tests = list(range(3 * SHARES + 7))
    shares = [share_of(tests, f"{0xF5CE8B5 + step:x}") for step in range(SHARES)]
    assert sorted(test for share in shares for test in share) == tests
    assert {len(share) for share in shares} == {3, 4}
