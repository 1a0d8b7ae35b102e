"""Each module here is a method of `quizsmith solve`."""
