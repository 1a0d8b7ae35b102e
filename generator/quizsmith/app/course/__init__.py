"""A folder of exams and questions, as an instructor works in it from day to day."""
