"""From bytes to text or an array, and grids of numbers in the forms that people keep them in."""
