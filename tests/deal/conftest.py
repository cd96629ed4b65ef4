import pytest

from tests.support.toy_group import toy_group


@pytest.fixture
def quick_arithmetic():
    with toy_group():
        yield
