from solver.tours.flow.factors import find_factor as find_cover  # noqa
