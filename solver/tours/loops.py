from solver.tours.subtours import merge, trace  # noqa
