import pytest

from app.classroom.approaches.by_words import group_by_words, key_words
from app.content.problem import load_problem

PROBLEM = load_problem("consistency")


@pytest.mark.parametrize(
    ("ranged", "drawn", "idle"),
    [
        ("highest take away lowest", "plot a chart for each", "what's the range of Dave"),
        ("l\u2019étendue de chaque joueur", "on dessine une courbe", "c'est quoi l'étendue ?"),
        ("die Spannweite von jedem", "ein Diagramm zeichnen", "ich weiß nicht, Spannweite"),
    ],
)
def test_attempts_meet_their_listed_approach_in_each_language(ranged, drawn, idle):
    groups = group_by_words(PROBLEM, [ranged, drawn, idle, "hi", "idk", "14", "", "?!", "🙂 🙂"])
    assert {it.listed: it.texts for it in groups} == {
        PROBLEM.approaches[1]: (ranged,),
        PROBLEM.approaches[2]: (drawn,),
    }


def test_a_problem_that_lists_no_approaches_gets_groups_of_its_own():
    graphs = ("draw a bar graph", "I drew a graph with bars")
    medians = ("compare the medians then", "I compared each median")
    own = PROBLEM.model_copy(update={"approaches": ()})
    groups = group_by_words(own, [*graphs, *medians, "thanks for that", "sort by their heights"])
    assert [it.texts for it in groups] == [graphs, medians]
    assert key_words(medians) == ["medians", "compare"]
