from solver.tours.flow.parity import faces  # noqa
