import pytest
from lemminflect.codecs.InflectionLUCodec import InflectionLUCodec
from lemminflect.codecs.LemmaLUCodec import LemmaLUCodec

from earned.language.dictionary import lemminflect

LEMMAS, INFLECTIONS = lemminflect.Lemmatizer(), lemminflect.Inflections()


@pytest.mark.parametrize(
    ("table", "codec", "file"),
    [
        (LEMMAS.lemma_dict, LemmaLUCodec, LEMMAS.lemma_lu_fn),
        (INFLECTIONS.infl_dict, InflectionLUCodec, INFLECTIONS.infl_lu_fn),
    ],
)
def test_a_table_gives_what_the_library_would_have_loaded(table, codec, file):
    whole = codec.load(file)
    listed = list(whole)
    asked = [*listed[::20], listed[-1], "be", "can", "", "zzzz", "run,verb", "é", "\n"]
    assert [word for word in asked if table.get(word, {}) != whole.get(word, {})] == []
    assert table.get("run", {})
