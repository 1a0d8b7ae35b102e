"""Each module here is a method of `quizsmith solve`, unless its name starts with _."""
