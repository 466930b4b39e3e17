from solver.tours.flow.parity import BACK_END, Itinerary, Rooms  # noqa
