def test_simulated_students_among_real_ones_are_warned_of(export):
    export.students("V1", "pf_score", [1, 2], simulated=1)
    export.students("V2", "pf_score", [1, 2], simulated=0)
    results = export.results()
    assert results.simulated == 2
    assert any("pooled with real ones" in it for it in results.warnings)
