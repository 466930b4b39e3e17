from solver.tours.flow.parity import Refuted, force_bottlenecks as deduce, first_factor as first_cover  # noqa
