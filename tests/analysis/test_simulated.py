def test_simulated_students_are_left_out_beside_real_ones(export):
    export.students("V1", "pf_score", [4, 4], simulated=1)
    export.students("V1", "pf_score", [1, 2], simulated=0)
    results = export.results()
    assert (results.simulated, results.flow.rehearsed, results.groups[0].values) == (0, 2, (1, 2))
    assert any("simulated students (2). They are left out" in each for each in results.warnings)


def test_simulated_students_alone_are_analysed(export):
    export.students("V1", "pf_score", [4, 4], simulated=1)
    results = export.results()
    assert (results.simulated, results.groups[0].values) == (2, (4, 4))
