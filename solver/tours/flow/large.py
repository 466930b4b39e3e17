from solver.tours.flow.factors import changeable  # noqa
