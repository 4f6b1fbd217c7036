"""The three deciders, and the grounding of arguments that they share."""
