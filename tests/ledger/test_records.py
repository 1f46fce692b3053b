import sys

import pytest

from ledger.errors import DamagedError, NewerVersionError
from ledger.records import Record, decode, pack, unpack


class Lamp(Record):
    topic = "test.lamp.2"
    upcasts = {"test.lamp.1": lambda data: {"lumens": data["candles"] * 12}}
    lumens: int


def test_a_record_comes_back_from_its_topic():
    assert unpack(pack(Lamp(lumens=3))) == Lamp(lumens=3)


@pytest.mark.parametrize("stored", [b'{"candles": 2}', {"candles": 2}])
def test_an_earlier_topic_is_upcast(stored):
    assert decode("test.lamp.1", stored) == Lamp(lumens=24)


@pytest.mark.parametrize("topic", ["test.lamp.3", "this:s", "this"])
def test_an_unknown_topic_is_refused_and_imports_nothing(topic):
    with pytest.raises(NewerVersionError):
        decode(topic, b"{}")
    assert "this" not in sys.modules


@pytest.mark.parametrize("stored", [b'{"lumens": "many"}', b'{"lumens": 1, "x": 1}', b"\xff{"])
def test_stored_data_is_validated(stored):
    with pytest.raises(DamagedError):
        decode("test.lamp.2", stored)


def test_a_topic_has_one_class():
    with pytest.raises(TypeError, match="already has the topic"):

        class Torch(Record):
            topic = "test.lamp.2"


def test_a_subclass_cannot_be_stored_under_its_parents_topic():
    class Lantern(Lamp):
        oil: int

    with pytest.raises(TypeError, match="no topic of its own"):
        pack(Lantern(lumens=1, oil=1))
