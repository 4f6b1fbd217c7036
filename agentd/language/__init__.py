"""Reading sentences: words, numbers and mood. What is particular to a language is data."""
