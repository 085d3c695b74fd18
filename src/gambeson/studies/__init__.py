"""A designer's questions: which is better, where, and who would win."""
