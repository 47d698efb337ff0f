import doctest

import codec


def test_the_examples_in_the_manual_and_the_package_hold():
    for results in (doctest.testmod(codec), doctest.testfile("../../docs/scrolls.md")):
        assert results.attempted
        assert not results.failed
