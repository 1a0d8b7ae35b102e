"""The built-in questions: one folder a topic, and the ready-made exams."""
