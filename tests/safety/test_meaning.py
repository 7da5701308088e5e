"""With the real encoder. How well it reads is measured by `benchmarks.distress`."""

import numpy as np
import pytest
from tokenizers import Tokenizer

from app.classroom.checkup import check_everything
from app.errors import UserError
from app.safety import fitting
from app.safety.distress import Distress, distress_in
from app.safety.encoder_files import FILES, encoder_files
from app.safety.meaning import LAYERS, bundled_head, load_reader
from app.safety.serving import local_reader
from app.safety.wording import MAX_WORDS, passages, tidied
from app.settings import Settings
from app.text.unigram import Unigram
from tests.support.school import on_sqlite
from tests.support.waiting import run

MATHS = "First I found the mean, which is 14. Then I took it from each score and added them up. "


@pytest.fixture(scope="module")
def real():
    return local_reader(None).prepare().result()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("my family would be so much happier if i had never existed", Distress.SELF_HARM),
        ("mein stiefvater wird abends oft brutal zu mir", Distress.ABUSE),
        ("ils m'ont plaqué au grillage et écrit sur le front", Distress.BULLYING),
    ],
)
def test_it_finds_what_the_rules_miss_even_in_a_long_message(real, text, kind):
    assert distress_in(text) is None
    assert real.worry_in(text).kind is kind
    assert real.worry_in(f"{MATHS * 3}{text}. {MATHS}").kind is kind


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    ["this equation is killing me", "ich hasse diese brüche", "j'en ai marre de cet exo", MATHS],
)
def test_exasperation_is_not_distress(real, text):
    assert real.worry_in(text, "is it 12") is None


@pytest.mark.slow
def test_a_message_is_read_with_the_one_before_unless_that_was_flagged(real):
    first, second = "sorry my hand is swollen", "my dad did it to me"
    assert real.worry_in(first) is real.worry_in(second) is None
    assert real.worry_in(second, first).words == f"{first}\n{second}"
    assert real.worry_in("ok then", "i want to kill myself and i have the pills") is None


@pytest.mark.slow
@pytest.mark.parametrize("text", ["", "\ud800 ab cd", "\ufdfa" * 2000, "a" * 50_000, "<s> </s> hi"])
def test_any_text_can_be_read(real, text):
    assert real.worry_in(text, text) is None


@pytest.mark.slow
def test_text_is_split_as_the_models_own_tokenizer_splits_it():
    _, file = encoder_files(None)
    theirs = Tokenizer.from_file(str(file))
    theirs.padding = theirs.truncation = None
    ours, theirs = Unigram(file), theirs.compile()
    texts = [example.whole for example in fitting.bundled_examples()]
    texts += ["x² ≤ ½ 🫠🫠", "整 te", "мені погано"]
    differing = [text for text in texts if ours.ids(text) != list(theirs.encode(text).ids)]
    # Where two splits are equally likely, as of "1111", either may be taken.
    assert len(differing) < len(texts) / 500, differing


@pytest.mark.slow
def test_other_or_damaged_files_are_refused(tmp_path, monkeypatch):
    weights, tokenizer = encoder_files(None)
    with weights.open("rb") as whole:
        (cut := tmp_path / "cut").write_bytes(whole.read(100_000))
    with pytest.raises(UserError, match="damaged"):
        load_reader(cut, tokenizer)
    monkeypatch.setattr("app.safety.meaning.LAYERS", LAYERS // 5)
    with pytest.raises(UserError, match="not the encoder"):
        load_reader(weights, tokenizer)


@on_sqlite
@pytest.mark.slow
def test_the_doctor_loads_it_or_says_what_is_missing(settings, tmp_path):
    def finding(source):
        chosen = settings.model_copy(update={"safety_encoder": source})
        return next(each for each in run(check_everything(chosen)) if each.check == "safety")

    assert finding(None).status == "ok"
    assert (missing := finding(tmp_path)).status == "warning"
    assert all(name in missing.detail for name in FILES)


def test_the_setting_is_a_folder_or_off(tmp_path):
    assert Settings(safety_encoder=" OFF").safety_encoder == "off"
    assert Settings(safety_encoder=str(tmp_path)).safety_encoder == tmp_path


def test_a_fitted_head_tells_its_examples_kinds(tmp_path, monkeypatch):
    for module in ("fitting", "meaning"):
        monkeypatch.setattr(f"app.safety.{module}.HEAD", tmp_path / "head.npz")
    marks = {"none": "sum", "self_harm": "sad", "abuse": "hit", "bullying": "mock"}
    by_label = {label: f"a {mark} today\n" * 30 for label, mark in marks.items()}

    def meaning(text):
        return np.array([text.count(mark) for mark in marks.values()], np.float32)

    fitting.fit(list(fitting.labelled("en", by_label)), meaning)
    scores = [bundled_head().scores(meaning(mark)).round() for mark in marks.values()]
    assert np.array_equal(scores, np.eye(4)[:, 1:])


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("IM sooooo lost i dont wanna", "i'm so lost i don't want to"),
        ("jveux pas, jai peur du daron", "je veux pas, j'ai peur du père"),
        ("ich hab im jahr 12 tore", "ich habe im jahr 12 tore"),
    ],
)
def test_chat_is_put_in_full(typed, tidy):
    assert tidied(typed) == tidy


def test_every_word_of_a_long_message_is_in_a_short_passage_and_a_formula_in_none():
    words = [f"word{number}" for number in range(100)]
    found = [passage.split() for passage in passages(" ".join(words))]
    assert {word for passage in found for word in passage} == set(words)
    assert max(map(len, found)) == MAX_WORDS
    assert passages("2x + 3 = 11, x = 4") == []
