"""What a small model lacks: facts from exact checks, and a check of its own reply.

This matters more than the choice of model. It applies in every condition of the embedded tutor, and
never to a provider's. That tutor also goes without the solution, or its hints name the method.

The checks read English. They strike many true sentences, and cannot read what a question takes for
granted, or a claim with no number or name in it. The fixed openings make steered replies formulaic,
and a struck reply often ends as a bare question.
"""
