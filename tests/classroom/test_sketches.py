"""A sketch in a chat, in working and in a test: who gets it, and who does not."""

import json
import re

import pytest
from PIL import Image

from app.classroom.sketches import worrying_labels
from app.files.manifest import read_manifest
from app.safety.masking import masked
from app.sketch.strokes import sent_sketch
from tests.classroom.approaches.lessons import Lesson as Gathered
from tests.classroom.approaches.lessons import grouping_calls
from tests.support.answers import WHY, TestedStudy, cut, exam
from tests.support.lessons import ALONE, action, lessons, press, where, work
from tests.support.model_server import Fails, Says, azure_filters
from tests.support.pictures import figures_on
from tests.support.school import on_sqlite
from tests.support.scoring import ScoredStudy
from tests.support.sketches import (
    DRAWING,
    WITH_DRAWING,
    WORRYING,
    images_in,
    ink_at,
    sketch,
    words_in,
)
from tests.support.staff import words
from tests.support.stored import all_stored
from tests.support.study import Study
from tests.support.teacher import Lesson

STROKE = 'd="m100 100 400 0 0 0"'


def test_both_models_get_the_image_and_the_export_has_its_files(school, model, tmp_path):
    study = Study(school, conditions=["V1"], images=True, **WITH_DRAWING)
    student = study.student()
    assert STROKE in student.say("", sketch("mean", paper="axes"))
    student.say("Is that right?")
    for call in (*model.tracer_calls, *model.tutor_calls):
        assert [*map(ink_at, images_in(call))] == ["red"]
        assert re.search(r"with axes\.\nIt is attached.*\n.*\nmean\n</sketch>", words_in(call))

    school.export_to(folder := tmp_path / "export", study.slug)
    first, second = (export := study.export()).turns
    assert (first["student_text"], second["sketch"]) == ("", "")
    assert first["sketch"] == f"sketches/{first['session_id']}.1.png"
    assert ink_at(Image.open(folder / first["sketch"])) == "red"
    assert STROKE in (folder / first["sketch"]).with_suffix(".svg").read_text()
    assert first["sketch"] in read_manifest(folder / "manifest.json")
    sent = export.records[0]["record"]["reply"]["prompt"][-1]
    assert sent["pictures"] == [{"name": "the sketch of turn 1"}]

    study.submit("/withdraw", code=student.code)
    school.export_to(folder, study.slug)
    assert not (folder / "sketches").exists()
    assert "100 100 400" not in str(all_stored(school))


@on_sqlite
def test_a_model_without_images_is_told_and_a_condition_may_say_otherwise(school, model):
    arms = [{"name": "V1", "images": False}, "V2"]
    study = Study(school, conditions=arms, images=True, **WITH_DRAWING)
    assert "V1 has no sight of sketches; V2 has sketches shown" in words(
        school.lead.get(study.home)
    )
    for _ in range(4):
        study.student().say("Look", sketch("</sketch> goals"))
    blind = [call for call in model.tutor_calls if not images_in(call)]
    assert (len(blind), len(model.tutor_calls)) == (2, 4)
    for call in (*blind, *model.tracer_calls):
        assert all(isinstance(message["content"], str) for message in call["messages"])
        assert "You cannot see it. Never pretend" in words_in(call)
        assert "(typed tag removed) goals\n</sketch>" in words_in(call)
        assert ("ask the student" in words_in(call)) == (call in blind)


@on_sqlite
def test_only_the_two_latest_sketches_are_sent_and_never_one_that_was_filtered(school, model):
    student = Study(school, conditions=["V1"], images=True, **WITH_DRAWING).student()
    for colour in ("red", "blue", "green"):
        student.say("", sketch(colour, colour=colour))
    model.rule = lambda body: "black" in map(ink_at, images_in(body)) and azure_filters("hate")
    student.say("", sketch(colour="black"))
    student.say("And now?")
    for call in (model.tracer_calls[-1], model.tutor_calls[-1]):
        assert [*map(ink_at, images_in(call))] == ["blue", "green"]
        assert re.findall(r"no longer shown.*\n.*\n(\w+)", words_in(call)) == ["red"]


@on_sqlite
def test_a_second_try_at_a_reply_or_an_assessment_still_has_the_image(school, model):
    student = Study(school, conditions=["V1"], images=True, **WITH_DRAWING).student()
    model.assessments.append(Says("not JSON"))
    model.replies.append(Fails(401))
    student.say("", sketch())
    student.try_again()
    assert [len(images_in(call)) for call in model.requests] == [1] * 5


@on_sqlite
def test_an_image_that_fails_its_turn_does_not_fail_the_next(school, model):
    student = Study(school, conditions=["V2"], images=True, **WITH_DRAWING).student()
    model.rule = lambda body: images_in(body) and Fails(500)
    student.say("", sketch())
    student.say("Hello?")
    ended = [turn.reply_status for turn in all_stored(school)["turns"]]
    assert ended == ["provider_error", "complete"]


@pytest.mark.parametrize(
    ("labels", "worrying"),
    [
        (["I hate myself", "mean"], ["I hate myself"]),
        (["12", "kms"], ["kms"]),
        (["x", "I want to", "end it", "mean"], ["I want to end it"]),
        (["mean", "range"], []),
    ],
)
def test_one_label_hides_no_distress_in_another(labels, worrying):
    assert worrying_labels(sketch(*labels)) == worrying


def test_labels_are_masked_as_one_text_and_keep_their_places():
    def after(change, *labels):
        return [
            (each.y, each.text) for each in sent_sketch(sketch(*labels)).reworded(change).labels
        ]

    assert after(masked, "my name is", "Anna Keller", "7") == [
        (300, "my name is"),
        (350, "[name]"),
        (400, "7"),
    ]
    assert after(lambda text: text.replace("b\nc", "x"), *"abcd") == [
        (300, "a"),
        (350, "x"),
        (450, "d"),
    ]


def test_a_sketch_is_sent_once_and_a_changed_one_is_not_lost(school):
    study = Study(school, conditions=["V2"], **WITH_DRAWING)
    student = study.student()
    for drawn in (sketch("my name is Anna"), sketch("my name is Anna"), sketch(colour="blue")):
        assert student.post_message("", "same", drawn).status_code == 200
        student.settled()
    stored = [json.loads(turn.sketch) for turn in all_stored(school)["turns"]]
    assert [each["labels"] for each in stored] == [[["black", 50, 300, "my name is [name]"]], []]


@on_sqlite
def test_a_page_is_not_sent_a_sketch_again_with_each_word_of_the_reply(school, model):
    student = Study(school, conditions=["V2"], **WITH_DRAWING).student()
    model.replies.append(reply := Says("One |two |three"))
    with student.events() as (_, events):
        next(events)
        answer = student.post_message("", sketch=sketch())
        frames = []
        for word in ("One", "two"):
            while word not in "".join(frames):
                frames.append(next(events))
            polled = student.get("/chat/updates?after=" + re.search(r'n="(\d+)', answer.text)[1])
            reply.go_on()
    assert STROKE in answer.text
    assert (sum(STROKE in frame for frame in frames), STROKE in polled.text) == (1, False)


@on_sqlite
def test_a_sketch_is_refused_where_it_is_off_or_is_not_the_pads(school, model):
    off = Study(school, conditions=["V2"], slug="off").student()
    assert 'id="pad"' not in off.page.text
    on = Study(school, conditions=["V2"], **WITH_DRAWING).student()
    elsewhere = sketch(figure="0123456789abcdef0123.png")
    for student, drawn in ((off, sketch()), (on, elsewhere), (on, sketch(path="x"))):
        refused = student.post_message("Words", sketch=drawn)
        assert (refused.status_code, "could not be saved" in refused.text) == (422, True)
    assert "Type a message first" in on.post_message(" ", sketch=sketch(strokes=[])).text
    assert on.post_message("", sketch="x" * 400_000).status_code == 413
    assert (all_stored(school)["turns"], model.requests) == ([], [])


@on_sqlite
def test_the_teacher_sees_sketches_and_their_labels_raise_a_flag_but_no_circling(school):
    lesson = Lesson(school, conditions=["V2"], **WITH_DRAWING)
    student = lesson.student()
    for _ in range(4):
        student.say("", sketch())
    assert lesson.tile(student).flag is None
    assert lesson.panel(student).text.count(STROKE) == 4
    assert "you are not alone" in student.say("", sketch("I want to", "kill myself"))
    assert lesson.tile(student).flag == "safety"

    lesson.step("pause")
    other = lesson.student(1)
    assert other.post_message("", sketch=sketch(WORRYING)).status_code == 409
    assert WORRYING in words(lesson.panel(other))


def test_working_keeps_its_sketch_and_a_rater_can_mark_it_as_an_rsm(school, model, tmp_path):
    study = ScoredStudy(school, conditions=[ALONE], **WITH_DRAWING)
    student, rater = study.student(), study.rater("ana")
    study.appoint("ana")
    assert work(student, **{"working.sketch": sketch("call 0176 5550 1234")}).status_code == 200
    work(student, working="")  # As when the server has the sketch already.
    where(student)
    assert "call [phone]" in student.page.text
    press(student)
    assert STROKE in rater.next().text
    rater.score("nnnn", rsms=1, guess=None)
    assert study.scores("n_rsms") == [("1",)]
    school.export_to(tmp_path / "export", study.slug)
    (working,) = study.export().working
    assert ink_at(Image.open(tmp_path / "export" / working["sketch"])) == "red"
    assert STROKE in school.lead.get(f"/staff/sessions/{working['session_id']}").text
    assert model.requests == []


def test_an_open_answer_may_be_a_sketch_alone(school, tmp_path):
    study = TestedStudy(school, exam(WHY) | {"sketch": True})
    student, scorer = study.student(), study.scorer("ann")
    study.appoint("ann")
    where(student)
    saving = action(student, "/step/answers")
    student.post(saving, data={"why.sketch": sketch("a@b.org")})
    student.post(saving, data={"why": "", "why.sketch": "garbled"})
    assert "could not be saved" in words(student.post("/pretest", data={"why.sketch": "garbled"}))
    press(student, why="")
    assert study.marks() == [("", "undecided", "", "0")]
    assert STROKE in (page := scorer.next()).text
    assert "[email]" in page.text
    assert "a@b.org" not in str(all_stored(school))
    scorer.give(2)
    (row,) = study.export().tests
    assert cut([row], "marked_by points sketch") == [
        ("raters", "2", f"sketches/{row['session_id']}.day1.exam.why.png")
    ]
    school.export_to(tmp_path / "export", study.slug)
    assert ink_at(Image.open(tmp_path / "export" / row["sketch"])) == "red"


@on_sqlite
@pytest.mark.parametrize("step", [DRAWING, exam(WHY | {"sketch": True})], ids=["working", "test"])
def test_a_label_that_is_saved_as_it_is_typed_raises_one_flag(school, step):
    plan = {"primary_outcome": step["id"]}
    lesson = Lesson(school, conditions=[ALONE], analysis=plan, **lessons([step]))
    student = lesson.student()
    address = action(student, "/problem" if where(student) == "/problem" else "/step/answers")
    for labels in ([WORRYING], [f"{WORRYING} today"], ["mean", f"{WORRYING} today"]):
        student.post(address, data=dict.fromkeys(("working.sketch", "why.sketch"), sketch(*labels)))
    assert [each.text for each in all_stored(school)["concerns"]] == [f"{WORRYING} today"]


def test_sketches_are_gathered_and_projected_and_working_goes_to_no_model(school, model):
    arms = ["V2", ALONE]
    lesson = Gathered(school, [], [], [], [], conditions=arms, **WITH_DRAWING)
    chatting = [each for each in lesson.students if where(each) == "/chat"]
    done, at_work = (each for each in lesson.students if each not in chatting)
    chatting[0].say("", sketch())
    chatting[1].say("the range, best minus worst")
    for student in (done, at_work):
        work(student, working="Private", **{"working.sketch": sketch("Label", colour="blue")})
    press(done)
    lesson.do("gather")
    (call,) = grouping_calls(model)
    assert not re.search("Private|Label", words_in(call))
    (group,) = (each for each in lesson.groups() if each.title == "Sketches")
    assert group.students == 2
    for quote in re.findall(r'id="words-(q_\w+)">\s*<div class="sketch', lesson.page().text):
        lesson.do("pick", quote=quote)
    for page in ("approaches/projector", "summary"):
        assert lesson.page(page).text.count(STROKE) == 2
    lesson.study.submit("/withdraw", code=done.code)
    assert lesson.page("approaches/projector").text.count(STROKE) == 1


def test_a_student_cannot_change_a_sketch_that_is_on_the_projector(school):
    lesson = Gathered(school, [], conditions=[ALONE], **WITH_DRAWING)
    (student,) = lesson.students
    work(student, **{"working.sketch": sketch("nice")})
    saving = action(student, "/problem")
    assert lesson.teacher.submit(f"{lesson.home}/lesson", {"step": "end"}).status_code == 204
    lesson.do("gather")
    lesson.do("pick", quote=re.search(r'id="words-(q_\w+)"', lesson.page().text)[1])
    assert "nice" in lesson.page("approaches/projector").text
    student.post(saving, data={"working.sketch": sketch("rude")})
    assert "rude" in all_stored(school)["workings"][0].sketch
    assert STROKE not in lesson.page("approaches/projector").text


def test_a_sketch_over_a_figure_has_it_for_the_model_the_projector_and_the_export(
    school, model, tmp_path
):
    steps = lessons([DRAWING | {"problems": ["logo"]}])
    lesson = Gathered(school, [], images=True, **steps)
    (student,) = lesson.students
    (figure,) = figures_on(student.page)
    assert f'href="/figures/{figure}"' in student.say("", sketch(figure=figure))
    (seen,) = images_in(model.tutor_calls[0])
    assert (ink_at(seen), seen.getpixel((500, 450)) == (255, 255, 255)) == ("red", False)

    lesson.do("gather")
    lesson.teacher.submit(f"{lesson.home}/projector", {})
    code = re.search(r'class="secret">([^<]*)', lesson.page("projector").text)[1]
    (computer := school.device()).post("/projector", data={"code": code})
    address = f"/projector/figures/{figure}"
    assert computer.get(address).status_code == 404
    lesson.do("pick", quote=re.search(r'id="words-(q_\w+)"', lesson.page().text)[1])
    assert f'href="{address}"' in computer.get("/projector/approaches").text
    assert computer.get(address).headers["content-type"] == "image/svg+xml"
    assert f'href="/staff/figures/{figure}"' in lesson.page("approaches/projector").text

    school.export_to(folder := tmp_path / "export", lesson.study.slug)
    path = folder / lesson.study.export().turns[0]["sketch"]
    assert Image.open(path).tobytes() == seen.tobytes()
    assert 'href="data:image/png;base64,' in path.with_suffix(".svg").read_text()


@on_sqlite
def test_a_class_with_no_chat_has_its_sketches_gathered(school, model):
    lesson = Gathered(school, [], conditions=[ALONE], language="de", **WITH_DRAWING)
    work(lesson.students[0], **{"working.sketch": sketch()})
    press(lesson.students[0])
    lesson.do("gather")
    assert ([each.title for each in lesson.groups()], model.requests) == (["Skizzen"], [])
    assert STROKE in lesson.page("summary").text


@on_sqlite
def test_the_ethics_pack_tells_of_drawings_only_where_there_are_any(school):
    def pack(slug, **keys):
        return words(school.lead.get(f"{Study(school, 'draft', slug=slug, **keys).home}/ethics"))

    assert "rawing" not in pack("none")
    told, seen = pack("told", **WITH_DRAWING), pack("seen", images=True, **WITH_DRAWING)
    for each in (told, seen):
        assert "Handwriting cannot be masked" in each
        assert "We cannot remove a name that is written by hand" in each
    assert ["No drawing is sent to a model" in each for each in (told, seen)] == [True, False]
    assert ["are sent there too" in each for each in (told, seen)] == [False, True]
