"""The paper's simulated study, with any conditions, problems and personas."""
