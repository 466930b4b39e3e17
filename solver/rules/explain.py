"""Only until record.py has moved to `reasoning.advisers`."""

from typing import Any

from solver.rules.reasoning import advisers


def explain(rules: Any, instance: Any, options: Any) -> Any:
    return advisers.explain(instance, options)
