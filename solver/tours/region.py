from solver.tours.cuts import Region  # noqa
