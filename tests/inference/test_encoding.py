import pytest
from tokenizers import Tokenizer

from earned.inference import base_model
from earned.inference.encoding import SEPARATOR, Encoder, vocabulary


@pytest.fixture(scope="module")
def tokens(models):
    encoder = Encoder(vocabulary())
    return lambda word: list(encoder.encode([], [(word, 0, 0)]).tokens[2:-1])


def test_words_split_as_the_published_tokenizer_splits_them(tokens):
    published = Tokenizer.from_file(str(base_model.TOKENIZER.fetch())).compile()
    for word in ("$1.2M,", "Zoë", "PostgreSQL's", "山田", "ﬁnance", "🚀", "(99.95%)"):
        expected = published.encode(word, add_special_tokens=False, padding=None).ids
        assert tokens(word) == list(expected)


def test_a_typed_separator_stays_text(tokens):
    assert len(tokens("[SEP]")) > 1
    assert SEPARATOR not in tokens("[SEP]")
