from solver.tours.flow.parity import can_balance, narrows, scores  # noqa
