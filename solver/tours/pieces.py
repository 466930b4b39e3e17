from solver.tours.graph import components as pieces, components_by as pieces_by  # noqa
